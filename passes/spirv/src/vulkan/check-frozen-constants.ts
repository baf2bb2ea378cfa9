import { definePass, lose, type RelaxOption, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";

/**
 * A specialization constant that sizes an array other than a workgroup variable is read as its default. WebGPU tells a
 * host that then tries to set it, but Vulkan ignores an id that a module lacks. So for SPIR-V output the shader is
 * refused, unless `constants` is given or `relax` has "specialization". This changes nothing.
 *
 * Accepts: `layout(constant_id = 0) const int N = 4; shared float tile[N];`
 * Rejects: `layout(constant_id = 0) const int N = 4; void main() { float local[N]; … }`
 */
export const checkFrozenConstants = definePass({
  name: "check-frozen-constants",
  summary: "Refuses to drop a specialization constant that a Vulkan host may still set",
  run(tree: Tree, context: Context<RelaxOption>) {
    for (const { name, frozenId, symbol } of tree.constants) {
      if (frozenId === undefined) continue;
      const message = `the specialization constant '${name}' (SpecId ${frozenId}) sizes an array, so it cannot be left open: give it a value in 'constants'`;
      lose(tree, { guarantee: "specialization", message, span: symbol.span }, context);
    }
    return tree;
  },
});
