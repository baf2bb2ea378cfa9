import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { forwardLoads } from "./forward-loads.ts";

test("forward-loads keeps what a program computes", () => {
  expect(checkGraphPass(forwardLoads, { weights: { pointers: 2, workgroupMemory: 2 } })).toBeGreaterThan(0);
});
