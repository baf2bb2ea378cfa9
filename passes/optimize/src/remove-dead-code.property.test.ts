import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { promoteLocals } from "./promote-locals.ts";
import { removeDeadCode } from "./remove-dead-code.ts";

test("remove-dead-code keeps what a program computes", () => {
  expect(checkGraphPass(removeDeadCode, { after: [promoteLocals] })).toBeGreaterThan(0);
});
