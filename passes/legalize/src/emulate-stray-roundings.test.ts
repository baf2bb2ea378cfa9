import { expect, test } from "vitest";
import { rewritten, roundingPrograms } from "../../../test/support/guarantees.ts";

test("a conversion that is stored whole keeps its decoration, unless its store is split or Vulkan lacks its mode", () => {
  const text = rewritten(roundingPrograms.fixtureOf(1));
  expect(text.match(/FPRoundingMode RT[EZ]/g)).toHaveLength(3);
  expect(text).not.toMatch(/FPRoundingMode RT[PN]/);
  expect(text.match(/OpFunctionCall/g)).toHaveLength(2);
});
