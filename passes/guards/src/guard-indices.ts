import {
  type Builder,
  definePass,
  type Expression,
  FACTS,
  type IndexableType,
  rewrite,
  storedType,
  u32,
} from "@nanoshade/ir";
import { fixedLength } from "@nanoshade/transform";

function lengthOf(base: Expression, b: Builder): Expression {
  return fixedLength(storedType(base.type) as IndexableType, b) ?? b.op("arrayLength", base);
}

/**
 * An index out of bounds may be undefined behaviour in a target, while the IR keeps the access inside its variable.
 * A negative index reads as a large unsigned one, so one comparison covers both ends.
 *
 * Before: `a[i]`
 * After:  `a[min(u32(i), arrayLength(&a) - 1u)]`
 */
export const guardIndices = definePass({
  name: "guard-indices",
  summary: "Keeps every index within its array, matrix or vector",
  removes: ["index-needs-guard"],
  run: rewrite({
    only: FACTS["index-needs-guard"],
    index({ args: [base, index] }, b) {
      const last = b.op("-", lengthOf(base, b), 1);
      return b.index(base, b.op("min", b.convert(index, u32), last), "unguarded");
    },
  }),
});
