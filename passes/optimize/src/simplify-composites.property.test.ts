import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { promoteLocals } from "./promote-locals.ts";
import { simplifyComposites } from "./simplify-composites.ts";
import { splitAggregates } from "./split-aggregates.ts";

test("simplify-composites keeps what a program computes", () => {
  expect(
    checkGraphPass(simplifyComposites, {
      after: [splitAggregates, promoteLocals],
      weights: { swizzles: 3, structs: 2 },
    }),
  ).toBeGreaterThan(0);
});
