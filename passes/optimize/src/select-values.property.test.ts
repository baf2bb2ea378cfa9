import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { promoteLocals } from "./promote-locals.ts";
import { removeDeadCode } from "./remove-dead-code.ts";
import { selectValues } from "./select-values.ts";

test("select-values keeps what a program computes", () => {
  expect(
    checkGraphPass(selectValues, { after: [promoteLocals, removeDeadCode], weights: { shortCircuit: 3 } }),
  ).toBeGreaterThan(0);
});
