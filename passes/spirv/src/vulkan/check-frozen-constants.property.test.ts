import { checkPass } from "@nanoshade/testing";
import { spirvToSpirvOptimized } from "nanoshade";
import { expect, test } from "vitest";
import { guaranteePrograms } from "../../../../test/support/guarantees.ts";
import { checkFrozenConstants } from "./check-frozen-constants.ts";

test("the translation that it is part of behaves as the SPIR-V does", () => {
  expect(spirvToSpirvOptimized.passes).toContain(checkFrozenConstants);
  checkPass(spirvToSpirvOptimized, { programs: guaranteePrograms, runs: 24, inputs: 1 });
});
