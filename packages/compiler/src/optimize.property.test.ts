import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { contractOf } from "../../../test/support/optimizing.ts";
import { check } from "./check.ts";
import {
  reflect,
  spirvToSpirvOptimized,
  spirvToWgslOptimized,
  wgslToSpirvOptimized,
  wgslToWgslOptimized,
} from "./index.ts";

test("optimized WGSL is valid, behaves as its source does and has the same interface", () => {
  const report = checkPass(wgslToWgslOptimized, {
    runs: 10,
    also(input, output) {
      expect(check(output).filter(({ severity }) => severity === "error")).toEqual([]);
      expect(contractOf(reflect(output))).toEqual(contractOf(reflect(input)));
    },
  });
  expect(report.agreed).toBeGreaterThan(0);
});

test("optimized SPIR-V behaves as its source does", () => {
  expect(checkPass(wgslToSpirvOptimized, { runs: 10, seed: 200 }).agreed).toBeGreaterThan(0);
});

test("a resource that one pass stops using may be removed by a later one", () => {
  const shader = `
    @group(0) @binding(0) var<uniform> ignored: vec4f;
    fn ignore(p: ptr<uniform, vec4f>) -> u32 { return 0; }
    @compute @workgroup_size(1) fn main() { let zero = ignore(&ignored); }`;
  expect(checkPass(wgslToSpirvOptimized, { examples: [shader], runs: 0, mustChange: false }).agreed).toBeGreaterThan(0);
});

test("what is optimized from SPIR-V behaves as its source does", () => {
  expect(checkPass(spirvToSpirvOptimized, { runs: 4, seed: 300 }).agreed).toBeGreaterThan(0);
  expect(checkPass(spirvToWgslOptimized, { runs: 4, seed: 400 }).agreed).toBeGreaterThan(0);
});
