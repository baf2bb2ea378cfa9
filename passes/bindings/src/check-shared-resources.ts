import {
  definePass,
  type Global,
  lose,
  type PointerType,
  type RelaxOption,
  type Tree,
  type TreeFunction,
  Uses,
  withPlace,
} from "@nanoshade/ir";
import { type Context, SourceError } from "@nanoshade/pipeline";
import { firstUse, stagePairOf } from "@nanoshade/transform";
import { slotKey } from "./bindings.ts";

/** The kind of descriptor that can serve a resource. One may hold both an image and a sampler. */
function descriptorOf({ symbol }: Global): string {
  const { space, element } = symbol.type as PointerType;
  if (space !== "handle") return `a ${space} buffer`;
  return element.kind === "texture" && element.format ? "a storage image" : "a sampled image or a sampler";
}

function isWritable({ symbol }: Global): boolean {
  const { access, element } = symbol.type as PointerType;
  return (element.kind === "texture" ? element.access : access) !== "read";
}

/** The resources that an entry point uses, by their binding. */
function resourcesOf(tree: Tree, uses: Uses, { symbol }: TreeFunction): Map<number | string, Global[]> {
  const used = uses.reachableFrom(symbol);
  const resources = new Map<number | string, Global[]>();
  for (const global of tree.globals) {
    if (global.group === undefined || !used.has(global.symbol)) continue;
    const known = resources.get(slotKey(global));
    if (known) known.push(global);
    else resources.set(slotKey(global), [global]);
  }
  return resources;
}

function checkBinding(tree: Tree, inVertex: Global[], inFragment: Global[], context: Context<RelaxOption>): void {
  const [first] = inVertex;
  const slot = `group ${first.group}, binding ${first.binding}`;
  const descriptors = new Set(inVertex.map(descriptorOf));
  const written = inFragment.find(isWritable);
  if (!inFragment.some((resource) => descriptors.has(descriptorOf(resource)))) {
    const [other] = inFragment;
    const span = firstUse(tree.functions, other.symbol);
    const problem = `${slot} is ${descriptorOf(first)} in the vertex stage ('${first.name}'), but ${descriptorOf(other)} in the fragment stage ('${other.name}')`;
    context.report(new SourceError("link", withPlace(tree, problem, span), span));
  } else if (written && !inVertex.some(isWritable)) {
    const message = `WebGPU cannot let the vertex stage read '${first.name}' at ${slot} while the fragment stage writes to it`;
    lose(tree, { guarantee: "aliasing", message, span: firstUse(tree.functions, written.symbol) }, context);
  }
}

/**
 * A binding holds one descriptor for both stages. WebGPU also lets a vertex shader have only read-only resources, and
 * will not draw with one resource bound both so and for writing. This changes nothing.
 *
 * Accepts: `@binding(0) var<uniform> camera: Camera;` in one stage, and `@binding(0) var<uniform> all: Scene;` in the other
 * Rejects: `@binding(0) var<uniform> camera: Camera;` in one stage, and `@binding(0) var t: texture_2d<f32>;` in the other
 */
export const checkSharedResources = definePass({
  name: "check-shared-resources",
  summary: "Refuses a binding that the two stages cannot share",
  run(tree: Tree, context: Context<RelaxOption>) {
    const pair = stagePairOf(tree);
    if (!pair) return tree;
    const uses = new Uses(tree);
    const ofFragment = resourcesOf(tree, uses, pair.fragment);
    for (const [slot, inVertex] of resourcesOf(tree, uses, pair.vertex)) {
      const inFragment = ofFragment.get(slot);
      if (inFragment) checkBinding(tree, inVertex, inFragment, context);
    }
    return tree;
  },
});
