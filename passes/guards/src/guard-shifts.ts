import { type Builder, definePass, type Expression, FACTS, rewrite } from "@nanoshade/ir";

export const safePlaces = (b: Builder, places: Expression): Expression => b.op("&", places, 31);

/**
 * Hardware may not define a shift by the width of its operand or more. The IR takes the count modulo the width.
 *
 * Before: `a << n`
 * After:  `a << (n & 31u)`
 */
export const guardShifts = definePass({
  name: "guard-shifts",
  summary: "Takes the count of a shift modulo 32",
  removes: ["shift-needs-guard"],
  run: rewrite({
    only: FACTS["shift-needs-guard"],
    builtin: ({ op, args: [value, places] }, b) => b.op(op.unguarded, value, safePlaces(b, places)),
  }),
});
