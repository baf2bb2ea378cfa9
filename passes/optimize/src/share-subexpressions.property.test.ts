import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { promoteLocals } from "./promote-locals.ts";
import { shareSubexpressions } from "./share-subexpressions.ts";

test("share-subexpressions keeps what a program computes", () => {
  expect(checkGraphPass(shareSubexpressions, { after: [promoteLocals] })).toBeGreaterThan(0);
});
