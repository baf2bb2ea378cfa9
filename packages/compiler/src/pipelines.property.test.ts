import { compile, reflect } from "nanoshade";
import { wgslLanguage } from "nanoshade/ir";
import { disassemble } from "nanoshade/spirv";
import { checkPass, listedPrograms } from "nanoshade/testing";
import { expect, test } from "vitest";
import { contractOf } from "../../../test/support/optimizing.ts";
import { checkRules } from "../../../test/support/rules/notation.ts";
import { lawfulPrograms } from "../../../test/support/rules/programs.ts";
import { FEATURE_RULES } from "../../../test/support/rules/wgsl-features.ts";
import { OWN_SHADERS } from "../../../test/support/shaders.ts";
import { requireDeclaredNeeds } from "../../../test/support/spirv-needs.ts";
import { wgslToSpirv } from "./index.ts";
import { wgslToWgsl } from "./pipelines.ts";

test("WGSL and the SPIR-V made from it behave alike", () => {
  expect(checkPass(wgslToSpirv, { runs: 25, seed: 1000 }).agreed).toBeGreaterThan(0);
});

test("so do the shaders of this repository, on generated inputs", () => {
  const programs = listedPrograms(
    wgslLanguage,
    OWN_SHADERS.map(({ source }) => source),
  );
  expect(checkPass(wgslToSpirv, { programs, runs: OWN_SHADERS.length, fuel: 100_000 }).agreed).toBeGreaterThan(0);
});

test("so do programs with rare features, and their SPIR-V declares what it needs", () => {
  checkPass(wgslToSpirv, {
    ...lawfulPrograms(FEATURE_RULES),
    inputs: 1,
    also(source, words) {
      requireDeclaredNeeds(words);
      // A resource is statically used only if an instruction names it.
      const [declarations, code] = disassemble(words).split(/= OpFunction (.*)/s);
      const named = [...declarations.matchAll(/OpDecorate (%\w+) Binding/g)].filter(([, id]) =>
        new RegExp(`${id}\\b`).test(code),
      );
      expect(named).toHaveLength(reflect(source).entryPoints[0].resources.length);
      // Without this, a barrier does not make one invocation's writes visible to another.
      if (/(storage|texture)Barrier/.test(source)) expect(disassemble(words)).toContain("Coherent");
    },
  });
});

test("a host sees the same stages and overrides in a program with rare features after any translation", () => {
  checkRules(FEATURE_RULES, 1, ({ text }) => {
    const { entryPoints, overrides } = reflect(text);
    const stages = (source) =>
      contractOf({ ...reflect(source), overrides: [] }).filter((line) =>
        /"(location|invariant|depthMode|storageTexture)"/.test(line),
      );
    const port = compile(compile(text, { to: "spirv", optimize: true }).output, { to: "wgsl", zeroDrawBases: true });
    expect(stages(port.output)).toEqual(stages(text));
    const [plain, optimized] = [false, true].map((optimize) => compile(text, { to: "wgsl", optimize }).output);
    expect(contractOf(reflect(optimized))).toEqual(contractOf(reflect(plain)));
    const constants = Object.fromEntries(overrides.map(({ key }) => [key, 8]));
    const { output } = wgslToWgsl.run(text, { entryPoint: entryPoints[0].name, constants, verify: true });
    expect(reflect(output).overrides).toEqual([]);
  });
});
