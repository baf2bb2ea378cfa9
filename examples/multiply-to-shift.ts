import { definePass } from "nanoshade";
import { rewrite, u32 } from "nanoshade/ir";

/**
 * A peephole: multiplying an unsigned integer by a power of two is a shift.
 *
 * Before: `x * 8u`
 * After:  `x << 3u`
 */
export default definePass({
  name: "multiply-to-shift",
  summary: "Multiplies by a power of two with a shift",
  run: rewrite({
    builtin({ op, type, args: [left, right] }, b) {
      if (op.name !== "*" || type !== u32 || right.kind !== "constant") return undefined;
      const places = Math.log2(Number(right.op.value));
      return Number.isInteger(places) ? b.op("<<", left, places) : undefined;
    },
  }),
});
