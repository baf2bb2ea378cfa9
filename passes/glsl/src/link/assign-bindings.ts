import {
  type BindingSlot,
  definePass,
  globalOf,
  mapStages,
  moduleWith,
  type Sym,
  storedType,
  type Tree,
  treeStagesLanguage,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { interfaceOf, type Layout } from "../interface.ts";
import { GATHERED } from "./gather-uniforms.ts";
import type { InterfaceOptions } from "./options.ts";
import { areEs, globalsBySymbol, type Stages, treesOf } from "./stages.ts";

interface Resource extends Pick<Layout, "set" | "binding"> {
  readonly symbol: Sym;
  /** The same in every stage that has this resource. */
  readonly key: string;
}

const GATHERED_KEY = `uniform ${GATHERED}`;

function resourcesOf(tree: Tree): Resource[] {
  const globals = globalsBySymbol(tree);
  const resources: Resource[] = [];
  for (const { storage, blockName, symbol, handles, layout } of interfaceOf(tree).variables) {
    const { set, binding } = layout;
    if (symbol && blockName !== undefined && (storage === "uniform" || storage === "buffer"))
      resources.push({ symbol, key: `${storage} ${blockName}`, set, binding });
    for (const [i, { name, symbols }] of handles.entries()) {
      const own = binding === undefined ? undefined : binding + i;
      for (const each of symbols)
        resources.push({ symbol: each, key: `${storedType(each.type).kind} ${name}`, set, binding: own });
    }
  }
  return resources.filter(({ symbol }) => globals.has(symbol));
}

/** GLSL ES counts each kind of resource by itself, so a number that the author wrote is kept only if it is still free. */
function numbered(resources: readonly Resource[]): ReadonlyMap<string, number> {
  const bindings = new Map<string, number>();
  const taken = new Set<number>();
  for (const { key, binding } of resources) {
    if (binding === undefined || taken.has(binding) || bindings.has(key) || key.startsWith("sampler")) continue;
    bindings.set(key, binding);
    taken.add(binding);
  }
  let next = 0;
  for (const { key } of resources.toSorted((a, b) => +(b.key === GATHERED_KEY) - +(a.key === GATHERED_KEY))) {
    while (taken.has(next)) next++;
    if (!bindings.has(key)) bindings.set(key, next++);
  }
  return bindings;
}

/**
 * In GLSL ES the host finds a resource by its name, so each gets a binding, which is the same in all stages. Vulkan's
 * GLSL keeps its own, and both halves of a combined sampler share one, as they do in SPIR-V.
 *
 * Before: `uniform Camera { … }; uniform sampler2D map;`
 * After:  `@binding(0) var<uniform> camera: Camera; @binding(1) var map: texture_2d<f32>; @binding(2) var map_sampler: sampler;`
 */
export const assignBindings = definePass({
  name: "assign-bindings",
  summary: "Gives each buffer, texture and sampler its group and its binding",
  from: treeStagesLanguage,
  run(stages: Stages, { options: { bindGroup = 0 } }: Context<InterfaceOptions>) {
    const resources = treesOf(stages).flatMap(resourcesOf);
    const numbers = areEs(stages) ? numbered(resources) : undefined;
    const slots = new Map<Sym, BindingSlot>();
    for (const { symbol, key, set = 0, binding = 0 } of resources)
      slots.set(symbol, numbers ? { group: bindGroup, binding: numbers.get(key) as number } : { group: set, binding });
    return mapStages(stages, (tree) =>
      moduleWith(tree, {
        globals: tree.globals.map((global) =>
          slots.has(global.symbol) ? globalOf(global.symbol, { ...global, ...slots.get(global.symbol) }) : global,
        ),
      }),
    );
  },
});
