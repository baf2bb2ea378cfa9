/** A selection that needs each part of the sweep. `measure.ts` tries them all, with the default settings. */
import { checkPass, countStatements } from "@nanoshade/testing";
import { expect, test } from "vitest";
import { failureOf } from "../support/check-failure.ts";
import { WRONG_ELSEWHERE } from "./elsewhere.ts";
import { RIGHT_RULES, WRONG_RULES } from "./narrow.ts";
import { RIGHT_STRUCTURAL, WRONG_STRUCTURAL } from "./structural.ts";

const ALL = [...WRONG_RULES, ...WRONG_STRUCTURAL, ...WRONG_ELSEWHERE, ...RIGHT_RULES, ...RIGHT_STRUCTURAL];

/** No program is generated from a seed, so the sweep alone must find the pass. */
const sweep = (name) =>
  checkPass(
    ALL.find((pass) => pass.name === name),
    { runs: 0, effort: 0.3 },
  );

test.each([
  "signed-division-as-shift",
  "less-as-difference",
  "shifts-cancel",
  "doubling-evaluates-twice",
  "adding-zero",
  "sample-offset-dropped",
  "graph-sum-compared",
  "back-end-truncates",
  "loops-cut-off-after-4",
  "loads-shared-across-a-call",
  "storage-barriers-dropped",
  "atomic-add-as-load-and-store",
  "invariance-dropped",
  "stores-at-constant-indices-first",
])("the sweep gives a small counterexample to %s", (name) => {
  const { shader, message } = failureOf(() => sweep(name));
  expect(shader, message).toBeDefined();
  expect(countStatements(shader)).toBeLessThanOrEqual(8);
});

test.each(["shifts-as-mask", "floor-of-floor", "repeated-barriers-merged"])(
  "the sweep finds %s, and passes it",
  (name) => {
    expect(sweep(name).agreed).toBeGreaterThan(10);
  },
);
