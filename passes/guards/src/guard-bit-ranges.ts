import { definePass, FACTS, rewrite } from "@nanoshade/ir";

/**
 * Hardware may not define extracting or inserting bits past the end of a word. The IR cuts the range short.
 *
 * Before: `extractBits(x, offset, count)`
 * After:  `let start = min(offset, 32u); extractBits(x, start, min(count, 32u - start))`
 */
export const guardBitRanges = definePass({
  name: "guard-bit-ranges",
  summary: "Keeps the range of extractBits and insertBits within the word",
  removes: ["bit-range-needs-guard"],
  introduces: ["local-declaration"],
  run: rewrite({
    only: FACTS["bit-range-needs-guard"],
    builtin({ op, args }, b) {
      const words = b.pinAll(args);
      const [offset, count] = words.splice(-2);
      const start = b.pin(b.op("min", offset, 32));
      return b.op(op.unguarded, ...words, start, b.op("min", count, b.op("-", 32, start)));
    },
  }),
});
