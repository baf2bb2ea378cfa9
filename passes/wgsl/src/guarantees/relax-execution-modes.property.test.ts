import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { fragmentPrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { relaxExecutionModes } from "./relax-execution-modes.ts";

test("keeps the behaviour of its input", () => {
  checkPass(relaxExecutionModes, checkedOn(fragmentPrograms, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(relaxExecutionModes), checkedOn(fragmentPrograms, 12, { relax: true }));
});
