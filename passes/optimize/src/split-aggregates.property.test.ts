import { expect, test } from "vitest";
import { checkGraphPass } from "../../../test/support/optimizer-passes.ts";
import { splitAggregates } from "./split-aggregates.ts";

test("split-aggregates keeps what a program computes", () => {
  expect(checkGraphPass(splitAggregates, { weights: { structs: 3, arrays: 2, matrices: 2 } })).toBeGreaterThan(0);
});
