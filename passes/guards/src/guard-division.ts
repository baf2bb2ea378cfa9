import { type Builder, definePass, type Expression, FACTS, i32, rewrite, scalarOf } from "@nanoshade/ir";

/** The divisor, or 1 where the division would be undefined. It uses each operand more than once. */
export function safeDivisor(b: Builder, dividend: Expression, divisor: Expression): Expression {
  let isUndefined = b.op("==", divisor, 0);
  if (scalarOf(divisor.type) === i32) {
    isUndefined = b.op("|", isUndefined, b.op("&", b.op("==", dividend, -(2 ** 31)), b.op("==", divisor, -1)));
  }
  return b.op("select", divisor, 1, isUndefined);
}

/**
 * Hardware may not define integer division by zero, or of the lowest i32 by -1. In both cases the IR gives the
 * dividend, and a remainder of 0, which is what dividing by 1 gives.
 *
 * Before: `a / b`
 * After:  `a / select(b, 1u, b == 0u)`
 */
export const guardDivision = definePass({
  name: "guard-division",
  summary: "Gives integer division by zero, and its overflow, their defined results",
  removes: ["division-needs-guard"],
  introduces: ["local-declaration"],
  run: rewrite({
    only: FACTS["division-needs-guard"],
    builtin({ op, type, args }, b) {
      const [dividend, divisor] = b.pinAll(args.map((arg) => b.splat(arg, type)));
      return b.op(op.unguarded, dividend, safeDivisor(b, dividend, divisor));
    },
  }),
});
