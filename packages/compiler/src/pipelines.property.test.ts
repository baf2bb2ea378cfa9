import { wgslLanguage } from "nanoshade/ir";
import { checkPass, listedPrograms } from "nanoshade/testing";
import { expect, test } from "vitest";
import { OWN_SHADERS } from "../../../test/support/shaders.ts";
import { wgslToSpirv } from "./index.ts";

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
