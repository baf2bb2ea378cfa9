import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { localizePrivates } from "./localize-privates.ts";

test("localize-privates keeps what a program computes", () => {
  expect(checkGraphPass(localizePrivates, { weights: { calls: 0 } })).toBeGreaterThan(0);
});
