import { defineFact, definePass } from "nanoshade";
import { rewrite, u32 } from "nanoshade/ir";

/** A fact of Tally's own: no other language minds it. */
export const complement = defineFact({
  name: "complement",
  description: "a ~ of a word",
  removedBy: "expand-complement",
  node: (node) => node.kind === "builtin" && node.op.name === "~" && node.type === u32,
});

/**
 * Every operator of Tally takes two words.
 *
 * Before: `~x`
 * After:  `x ^ 4294967295u`
 */
export const expandComplement = definePass({
  name: "expand-complement",
  summary: "Turns ~ into an exclusive or",
  removes: [complement],
  run: rewrite({ only: complement, builtin: ({ args: [value] }, b) => b.op("^", value, 0xffffffff) }),
});
