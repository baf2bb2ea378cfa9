import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { operationPrograms } from "../../../../test/support/spirv-operations.ts";
import { deferEarlyFailures } from "./defer-early-failures.ts";

const programs = operationPrograms();

test("keeps the behaviour of its input", () => {
  checkPass(deferEarlyFailures, checkedOn(programs));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(deferEarlyFailures), checkedOn(programs));
});
