import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn } from "../../../../test/support/legalize.ts";
import { operationPrograms } from "../../../../test/support/spirv-operations.ts";
import { interfacePrograms, layoutPrograms } from "../../../../test/support/spirv-programs.ts";
import { readSpirv } from "./read-spirv.ts";

test.each([
  ["arithmetic", operationPrograms(), 60],
  ["layouts", layoutPrograms, 12],
  ["interfaces", interfacePrograms, 12],
])("keeps the behaviour of foreign %s", (_, programs, runs) => {
  checkPass(readSpirv, checkedOn(programs, runs));
});

test("keeps the behaviour of compiled WGSL", () => {
  checkPass(readSpirv, { runs: 12 });
});
