import {
  changingInterface,
  definePass,
  type Global,
  Inexpressible,
  type PointerType,
  pointerTo,
  roundUp,
  Trait,
  type Tree,
  type Type,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { firstUse, MOVES_VARIABLES, moveGlobals, retyped } from "@nanoshade/transform";
import { BindingAllocator, boundLike } from "./bindings.ts";
import type { BindingOptions } from "./options.ts";

/** The last of the 1,000 bindings that WebGPU guarantees to a group. */
const DEFAULT_SLOT = { group: 0, binding: 999 };

/** The largest uniform buffer that WebGPU guarantees. */
const MAX_UNIFORM_BYTES = 65_536;

/** Whether a uniform buffer can hold a type in a browser without `uniform_buffer_standard_layout`. */
function suitsUniform(type: Type): boolean {
  if (type.size > MAX_UNIFORM_BYTES) return false;
  if (type.kind === "array") return type.stride % 16 === 0 && suitsUniform(type.element);
  if (type.kind !== "struct") return true;
  return type.members.every(({ type: part, offset }, i) => {
    if (part.kind !== "array" && part.kind !== "struct") return true;
    const room = (type.members[i + 1]?.offset ?? Infinity) - offset;
    return offset % 16 === 0 && room >= roundUp(16, part.size) && suitsUniform(part);
  });
}

/**
 * Few browsers have immediate data, and it cannot hold arrays. So push constants become a buffer of the same layout,
 * unless the caller asks otherwise. Its binding is recorded for the host. Entry points of different stages share one buffer,
 * though each may declare another part of it.
 *
 * Before: `var<immediate> push: Push;`
 * After:  `@group(0) @binding(999) var<uniform> push: Push;`
 */
export const bindPushConstants = changingInterface(
  ["bindings"],
  definePass({
    name: "bind-push-constants",
    summary: "Turns push constants into a uniform or a storage buffer",
    requires: [
      ...MOVES_VARIABLES.requires,
      "row-major-matrix",
      "matrix-stride",
      "misaligned-part",
      "array-stride",
      "misplaced-member",
    ],
    introduces: MOVES_VARIABLES.introduces,
    run(tree: Tree, context: Context<BindingOptions>) {
      const { pushConstants: form = "buffer", pushConstantBinding } = context.options;
      const blocks = tree.globals
        .map(({ symbol }) => symbol.type as PointerType)
        .filter(({ space }) => space === "immediate");
      if (blocks.length === 0) return tree;
      const stages = tree.functions.flatMap(({ entryPoint }) => entryPoint?.stage ?? []);
      const isShared = new Set(stages).size === stages.length;
      const allocator = new BindingAllocator(tree, context);
      let shared: Global | undefined;
      return moveGlobals(tree, (global, { space, element }) => {
        if (space !== "immediate") return undefined;
        if (form === "immediate") {
          if (!(element.traits & Trait.HasArray)) return undefined;
          throw new Inexpressible(
            tree,
            `'${global.name}' as immediate data, since it needs an array`,
            firstUse(tree.functions, global.symbol),
          );
        }
        const isUniform = isShared ? blocks.every((block) => suitsUniform(block.element)) : suitsUniform(element);
        const buffer = retyped(
          global,
          pointerTo(element, form !== "buffer" ? form : isUniform ? "uniform" : "storage"),
        );
        const bound = shared
          ? boundLike(buffer, shared)
          : allocator.allocate(buffer, "push-constants", DEFAULT_SLOT, -1, pushConstantBinding);
        if (isShared) shared = bound;
        return { global: bound };
      });
    },
  }),
);
