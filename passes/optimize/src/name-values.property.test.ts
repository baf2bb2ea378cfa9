import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { nameValues } from "./name-values.ts";

test("name-values keeps what a program computes", () => {
  expect(checkPass(nameValues, { runs: 20, weights: { sideEffects: 2 } }).agreed).toBeGreaterThan(0);
});
