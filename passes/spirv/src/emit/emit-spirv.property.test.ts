import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { requireDeclaredNeeds } from "../../../../test/support/spirv-needs.ts";
import { emitSpirv } from "./emit-spirv.ts";
import { SPIRV_VERSIONS } from "./options.ts";

test.each([
  ["1.3", false],
  [SPIRV_VERSIONS.at(-1), true],
])("emit-spirv gives words that behave as the graph does, in SPIR-V %s", (spirvVersion, debug) => {
  const report = checkPass(emitSpirv, {
    runs: 20,
    options: { spirvVersion, debug },
    also: (_, words) => requireDeclaredNeeds(words),
  });
  expect(report.agreed).toBeGreaterThan(0);
});
