import { expect, test } from "vitest";
import { rewritten, roundingPrograms } from "../../../../test/support/guarantees.ts";

function rewrittenWith(mode) {
  const parts = roundingPrograms.fixtureOf(1);
  return rewritten({ ...parts, annotations: parts.annotations.replace(/\bRT[EZPN]\b/g, mode) });
}

test("a conversion that is stored whole keeps its decoration, and one whose store is split is computed", () => {
  const text = rewrittenWith("RTZ");
  expect(text.match(/FPRoundingMode/g)).toHaveLength(4);
  expect(text.match(/OpFunctionCall/g)).toHaveLength(1);
});

test.each(["RTP", "RTN"])("%s, which Vulkan does not allow, is always computed", (mode) => {
  const text = rewrittenWith(mode);
  expect(text).not.toContain("FPRoundingMode");
  expect(text.match(/OpFunctionCall/g)).toHaveLength(5);
});
