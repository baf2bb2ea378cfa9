import { checkPass } from "@nanoshade/testing";
import { expect, test } from "vitest";
import { checkGraphPass, TO_SSA } from "../../../test/support/optimizer-passes.ts";
import { rangePrograms } from "../../../test/support/range-programs.ts";
import { promoteLocals } from "./promote-locals.ts";
import { removeGuards } from "./remove-guards.ts";

test("remove-guards keeps what a program computes", () => {
  expect(checkGraphPass(removeGuards, { after: [promoteLocals], weights: { loops: 3, operators: 2 } })).toBeGreaterThan(
    0,
  );
});

test("remove-guards leaves neither end out of a range", () => {
  checkPass(removeGuards, { programs: rangePrograms, prepare: TO_SSA, runs: 32, inputs: 1 });
});
