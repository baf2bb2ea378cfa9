import { definePass, type Global, moduleWith, storedType, type Tree, Uses } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { BindingAllocator, slotKey } from "./bindings.ts";
import type { LegalizeOptions } from "./options.ts";

/** Half of the 1,000 bindings that WebGPU guarantees to a group. */
const DEFAULT_SHIFT = 500;

const isSampler = ({ symbol }: Global): boolean => storedType(symbol.type).kind === "sampler";

/** The resources that cannot keep their bindings. Samplers give way to the rest, and later ones to earlier ones. */
function displaced(resources: readonly Global[]): Global[] {
  const taken = new Set<number | string>();
  const others: Global[] = [];
  for (const samplers of [false, true]) {
    for (const each of resources)
      if (isSampler(each) === samplers && taken.size === taken.add(slotKey(each)).size) others.push(each);
  }
  return others;
}

/**
 * In Vulkan one binding can hold an image with its sampler, or be read as two types. WebGPU allows an entry point one
 * resource at each. Every move is recorded for the host.
 *
 * Before: `@group(0) @binding(1) var t: texture_2d<f32>; @group(0) @binding(1) var t_sampler: sampler;`
 * After:  `@group(0) @binding(1) var t: texture_2d<f32>; @group(0) @binding(501) var t_sampler: sampler;`
 */
export const separateBindings = definePass({
  name: "separate-bindings",
  summary: "Gives each resource of an entry point a binding of its own",
  run(tree: Tree, context: Context<LegalizeOptions>) {
    const resources = tree.globals.filter(({ group }) => group !== undefined);
    if (resources.length < 2 || displaced(resources).length === 0) return tree;
    const uses = new Uses(tree);
    const moving = new Set<Global>();
    for (const { symbol, entryPoint } of tree.functions) {
      const used = entryPoint && uses.reachableFrom(symbol);
      if (used)
        for (const each of displaced(resources.filter((one) => used.has(one.symbol) && !moving.has(one))))
          moving.add(each);
    }
    if (moving.size === 0) return tree;
    const allocator = new BindingAllocator(tree, context);
    const { bindingShift = DEFAULT_SHIFT } = context.options;
    const textures = new Set(resources.filter(({ symbol }) => storedType(symbol.type).kind === "texture").map(slotKey));
    const globals = tree.globals.map((global) => {
      if (!moving.has(global)) return global;
      const reason = isSampler(global) && textures.has(slotKey(global)) ? "sampler" : "alias";
      const usual = { group: global.group as number, binding: (global.binding as number) + bindingShift };
      return allocator.allocate(global, reason, usual, 1);
    });
    return moduleWith(tree, { globals });
  },
});
