import { definePass, i32, rewrite, u32 } from "@nanoshade/ir";

/**
 * Wrong on purpose, so that the checker has something to find: division rounds towards zero, and a shift rounds down.
 *
 * Before: `x / 4`
 * After:  `x >> 2u`
 */
export const divideToShift = definePass({
  name: "divide-to-shift",
  summary: "Divides by a power of two with a shift, which is wrong on purpose",
  run: rewrite({
    builtin({ op, type, args: [left, right] }, b) {
      if (op.name !== "/" || (type !== i32 && type !== u32) || right.kind !== "constant") return undefined;
      const places = Math.log2(Number(right.op.value));
      return Number.isInteger(places) ? b.op(">>", left, places) : undefined;
    },
  }),
});
