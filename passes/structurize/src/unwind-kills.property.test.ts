import { checkPass } from "@nanoshade/testing";
import { spirvToWgsl } from "nanoshade";
import { expect, test } from "vitest";
import { killingPrograms } from "../../../test/support/guarantees.ts";
import { unwindKills } from "./unwind-kills.ts";

test("the translation that it is part of behaves as the SPIR-V does", () => {
  expect(spirvToWgsl.passes).toContain(unwindKills);
  checkPass(spirvToWgsl, { programs: killingPrograms, runs: 24, inputs: 1 });
});
