import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { promoteLocals } from "./promote-locals.ts";

test("promote-locals keeps what a program computes", () => {
  expect(checkGraphPass(promoteLocals)).toBeGreaterThan(0);
});
