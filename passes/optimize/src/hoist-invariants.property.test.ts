import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { hoistInvariants } from "./hoist-invariants.ts";
import { promoteLocals } from "./promote-locals.ts";

test("hoist-invariants keeps what a program computes", () => {
  expect(checkGraphPass(hoistInvariants, { after: [promoteLocals], weights: { loops: 3 } })).toBeGreaterThan(0);
});
