import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { promoteLocals } from "./promote-locals.ts";
import { propagateConstants } from "./propagate-constants.ts";
import { removeDeadCode } from "./remove-dead-code.ts";
import { simplifyControlFlow } from "./simplify-control-flow.ts";

test("simplify-control-flow keeps what a program computes", () => {
  expect(
    checkGraphPass(simplifyControlFlow, {
      after: [promoteLocals, propagateConstants, removeDeadCode],
      weights: { earlyExits: 2 },
    }),
  ).toBeGreaterThan(0);
});
