import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { promoteLocals } from "./promote-locals.ts";
import { removeGuards } from "./remove-guards.ts";

test("remove-guards keeps what a program computes", () => {
  expect(checkGraphPass(removeGuards, { after: [promoteLocals], weights: { loops: 3, operators: 2 } })).toBeGreaterThan(
    0,
  );
});
