import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { operationPrograms } from "../../../../test/support/spirv-operations.ts";
import { emulateBuiltins } from "./emulate-builtins.ts";

const programs = operationPrograms(/Mod:|IsNan|IsInf|Extended/);

test("keeps the behaviour of its input", () => {
  checkPass(emulateBuiltins, checkedOn(programs));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(emulateBuiltins), checkedOn(programs));
});
