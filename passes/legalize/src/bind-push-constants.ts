import { definePass, Inexpressible, pointerTo, roundUp, Trait, type Tree, type Type } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { BindingAllocator } from "./bindings.ts";
import { firstUse } from "./first-use.ts";
import { MOVES_VARIABLES, moveGlobals, retyped } from "./move-globals.ts";
import type { LegalizeOptions } from "./options.ts";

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
 * unless the caller asks otherwise. Its binding is recorded for the host.
 *
 * Before: `var<immediate> push: Push;`
 * After:  `@group(0) @binding(999) var<uniform> push: Push;`
 */
export const bindPushConstants = definePass({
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
  run(tree: Tree, context: Context<LegalizeOptions>) {
    const { pushConstants: form = "buffer", pushConstantBinding } = context.options;
    let allocator: BindingAllocator | undefined;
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
      const buffer = retyped(
        global,
        pointerTo(element, form !== "buffer" ? form : suitsUniform(element) ? "uniform" : "storage"),
      );
      allocator ??= new BindingAllocator(tree, context);
      return {
        global: allocator.allocate(buffer, "push-constants", DEFAULT_SLOT, -1, pushConstantBinding),
      };
    });
  },
});
