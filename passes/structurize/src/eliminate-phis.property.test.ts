import { checkPass, generatedGraphs } from "@nanoshade/testing";
import { expect, test } from "vitest";
import { eliminatePhis } from "./index.ts";

test("keeps the behaviour of any graph, and leaves no phi", () => {
  checkPass(eliminatePhis, {
    programs: generatedGraphs(),
    runs: 100,
    also: (_, { functions }) =>
      expect(functions.flatMap(({ blocks }) => blocks.flatMap(({ phis }) => phis))).toEqual([]),
  });
});
