import { definePass, wgslToSpirv } from "nanoshade";
import { graphLanguage } from "nanoshade/ir";
import { generateWgsl } from "nanoshade/testing";
import { expect, test } from "vitest";
import { wgslToSpirvOptimized } from "../../packages/compiler/src/index.ts";
import { editAtRandom } from "../support/graph-edits.ts";
import { OWN_SHADERS } from "../support/shaders.ts";
import { openSpirvTools } from "../support/spirv-tools.ts";

const tools = openSpirvTools();
const complaintAbout = (source: string, spirvVersion: "1.3" | "1.6") =>
  tools.validate(wgslToSpirvOptimized.run(source, { spirvVersion }).output);

test.each(OWN_SHADERS)("$id is valid SPIR-V when it is optimized", ({ source }) => {
  expect(complaintAbout(source, "1.3")).toBeUndefined();
  expect(complaintAbout(source, "1.6")).toBeUndefined();
});

test("merge marks stay valid in generated programs with many constructs and exits", () => {
  const weights = { branches: 3, switches: 3, loops: 3, earlyExits: 3, calls: 2 };
  for (let seed = 0; seed < 150; seed++) {
    expect(complaintAbout(generateWgsl(seed, { weights }), "1.6"), `seed ${seed}`).toBeUndefined();
  }
});

test.each([
  ["as linearized", wgslToSpirv],
  ["as optimized", wgslToSpirvOptimized],
])("random edits to a Graph %s keep its marks valid", (_, standard) => {
  const edits = definePass({ name: "edits", from: graphLanguage, run: (graph) => editAtRandom(graph) });
  const edited = standard.insertBefore("emit-spirv", edits);
  const weights = { branches: 3, switches: 3, loops: 3, earlyExits: 3 };
  for (let seed = 0; seed < 150; seed++) {
    expect(tools.validate(edited.run(generateWgsl(seed, { weights })).output), `seed ${seed}`).toBeUndefined();
  }
});
