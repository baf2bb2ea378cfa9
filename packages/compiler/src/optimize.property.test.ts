import { prepare } from "@nanoshade/interpreter";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { check } from "./compile.ts";
import { spirvToSpirvOptimized, spirvToWgslOptimized, wgslToSpirvOptimized, wgslToWgslOptimized } from "./optimize.ts";
import { wgslToTree } from "./pipelines.ts";

function bindingsOf(source: string): string[][] {
  const prepared = prepare(wgslToTree.run(source).output);
  const slotsOf = (name: string) => prepared.interfaceOf(name).resources.map((each) => `${each.group}.${each.binding}`);
  return prepared.entryPoints.map(({ name }) => [name, ...slotsOf(name).sort()]).sort();
}

test("optimized WGSL is valid, behaves as its source does and uses the same bindings", () => {
  const report = checkPass(wgslToWgslOptimized, {
    runs: 10,
    also(input, output) {
      expect(check(output).filter(({ severity }) => severity === "error")).toEqual([]);
      expect(bindingsOf(output)).toEqual(bindingsOf(input));
    },
  });
  expect(report.agreed).toBeGreaterThan(0);
});

test("optimized SPIR-V behaves as its source does", () => {
  expect(checkPass(wgslToSpirvOptimized, { runs: 10, seed: 200 }).agreed).toBeGreaterThan(0);
});

test("so does what is optimized from SPIR-V", () => {
  expect(checkPass(spirvToSpirvOptimized, { runs: 4, seed: 300 }).agreed).toBeGreaterThan(0);
  expect(checkPass(spirvToWgslOptimized, { runs: 4, seed: 400 }).agreed).toBeGreaterThan(0);
});
