import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { promoteLocals } from "./promote-locals.ts";
import { simplifyAlgebra } from "./simplify-algebra.ts";

test("simplify-algebra keeps what a program computes", () => {
  expect(checkGraphPass(simplifyAlgebra, { after: [promoteLocals], weights: { operators: 4 } })).toBeGreaterThan(0);
});
