import { CheckFailure, checkPass, countStatements } from "@nanoshade/testing";
import { expect, test } from "vitest";
import { BROKEN_BACK_ENDS } from "./back-ends.ts";
import { BROKEN_LOWERINGS } from "./lowerings.ts";
import { BROKEN_PEEPHOLES } from "./peepholes.ts";

const PLANTED = [...BROKEN_LOWERINGS, ...BROKEN_PEEPHOLES, ...BROKEN_BACK_ENDS];
const failures = new Map();

function failureOf(pass) {
  try {
    if (!failures.has(pass)) checkPass(pass);
  } catch (error) {
    failures.set(pass, error);
  }
  return failures.get(pass);
}

test.each(PLANTED)("checkPass catches $name with its default settings", (pass) => {
  const failure = failureOf(pass);
  expect(failure).toBeInstanceOf(CheckFailure);
  // A phi that takes the other edge's value may use one that is not defined there, which the verifier sees first.
  const kinds = pass.name === "phi-operands-swapped" ? ["behaviour", "contract"] : ["behaviour"];
  expect(pass.name === "outputs-numbered-in-order" ? ["interface"] : kinds, failure.message).toContain(failure.kind);
  expect(failure.pass).toBe(pass.name);
});

test("the median counterexample has at most 6 statements", () => {
  const sizes = PLANTED.map((pass) => countStatements(failureOf(pass).shader)).sort((a, b) => a - b);
  expect(sizes.length).toBeGreaterThanOrEqual(20);
  expect(sizes[sizes.length >> 1]).toBeLessThanOrEqual(6);
});
