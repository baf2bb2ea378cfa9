import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { promoteLocals } from "./promote-locals.ts";
import { propagateConstants } from "./propagate-constants.ts";

test("propagate-constants keeps what a program computes", () => {
  expect(checkGraphPass(propagateConstants, { after: [promoteLocals] })).toBeGreaterThan(0);
});
