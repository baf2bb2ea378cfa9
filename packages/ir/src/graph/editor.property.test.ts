import { definePass } from "nanoshade";
import { checkPass, generatedGraphs } from "nanoshade/testing";
import { expect, test } from "vitest";
import { editAtRandom } from "../../../../test/support/graph-edits.ts";
import { graphLanguage } from "../languages.ts";

test("random edits keep what a program computes", () => {
  const made = new Set<string>();
  const edits = definePass({ name: "edits", from: graphLanguage, run: (graph) => editAtRandom(graph, made) });
  checkPass(edits, { runs: 30, programs: generatedGraphs() });
  checkPass(edits, { runs: 8, effort: 0, weights: { loops: 3, shortCircuit: 3 } });
  expect(made.size).toBe(9);
});
