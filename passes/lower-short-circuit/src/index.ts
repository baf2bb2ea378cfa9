import { definePass, rewrite } from "@nanoshade/ir";

/**
 * Graph, like most binary targets, has no lazy operators, so `&&` and `||` become control flow. The rewriter keeps the
 * order of evaluation around the new statements, and `linearize` later turns the temporary into a phi.
 *
 * Before: `x = f() + u32(a && g());`
 * After:  `let t = f(); var both = a; if both { both = g(); } x = t + u32(both);`
 */
export const lowerShortCircuit = definePass({
  name: "lower-short-circuit",
  summary: "Turns && and || into control flow",
  removes: ["short-circuit"],
  introduces: ["local-declaration"],
  run: rewrite({
    logical({ op, args: [left, right] }, b) {
      const result = b.temporary(left, op === "&&" ? "both" : "either");
      const undecided = op === "&&" ? b.load(result) : b.not(b.load(result));
      b.if(undecided, () => b.store(result, b.visit(right)));
      return b.load(result);
    },
  }),
});
