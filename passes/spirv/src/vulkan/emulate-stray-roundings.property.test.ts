import { checkPass } from "@nanoshade/testing";
import { spirvToSpirv, spirvToWgsl } from "nanoshade";
import { expect, test } from "vitest";
import { roundingPrograms } from "../../../../test/support/guarantees.ts";
import { emulateStrayRoundings } from "./emulate-stray-roundings.ts";

test("the translation that it is part of behaves as the SPIR-V does", () => {
  expect(spirvToSpirv.passes).toContain(emulateStrayRoundings);
  checkPass(spirvToSpirv, { programs: roundingPrograms, runs: 24, inputs: 1 });
});

test("WGSL, which has to compute every rounding from the bits, gives the same halves", () => {
  checkPass(spirvToWgsl, { programs: roundingPrograms, runs: 60, inputs: 1 });
});
