import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { removeUnusedDeclarations } from "./remove-unused-declarations.ts";

test("remove-unused-declarations keeps what a program computes", () => {
  expect(checkGraphPass(removeUnusedDeclarations)).toBeGreaterThan(0);
});
