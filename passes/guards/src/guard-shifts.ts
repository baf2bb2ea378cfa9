import { definePass, Has, rewrite } from "@nanoshade/ir";

/**
 * SPIR-V does not define a shift by the width of its operand or more. WGSL takes the count modulo the width.
 *
 * Before: `a << n`
 * After:  `a << (n & 31u)`
 */
export const guardShifts = definePass({
  name: "guard-shifts",
  summary: "Takes the count of a shift modulo 32",
  removes: ["shift-needs-guard"],
  run: rewrite({
    only: Has.GuardedShift,
    builtin: ({ op, args: [value, places] }, b) => b.op(op.unguarded, value, b.op("&", places, 31)),
  }),
});
