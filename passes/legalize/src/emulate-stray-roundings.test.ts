import { expect, test } from "vitest";
import { rewritten, roundingPrograms } from "../../../test/support/guarantees.ts";

test("a conversion that is stored whole keeps its decoration, and one whose store is split is computed", () => {
  const text = rewritten(roundingPrograms.fixtureOf(1));
  expect(text.match(/FPRoundingMode/g)).toHaveLength(4);
  expect(text.match(/OpFunctionCall/g)).toHaveLength(1);
});
