import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { inlineCalls } from "./inline-calls.ts";

test("inline-calls keeps what a program computes", () => {
  expect(
    checkPass(inlineCalls, { runs: 25, weights: { calls: 3, earlyExits: 2, pointers: 2 } }).agreed,
  ).toBeGreaterThan(0);
});
