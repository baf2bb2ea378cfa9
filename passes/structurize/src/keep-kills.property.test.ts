import { checkPass } from "@nanoshade/testing";
import { spirvToSpirvOptimized } from "nanoshade";
import { expect, test } from "vitest";
import { killingPrograms } from "../../../test/support/guarantees.ts";
import { keepKills } from "./keep-kills.ts";

test("the translation that it is part of behaves as the SPIR-V does", () => {
  expect(spirvToSpirvOptimized.passes).toContain(keepKills);
  checkPass(spirvToSpirvOptimized, { programs: killingPrograms, runs: 24, inputs: 1 });
});
