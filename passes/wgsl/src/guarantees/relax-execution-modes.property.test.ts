import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { fragmentPrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { MODE_RULES } from "../../../../test/support/rules/spirv-guarantees.ts";
import { judgePort } from "../../../../test/support/rules/spirv-verdicts.ts";
import { relaxExecutionModes } from "./relax-execution-modes.ts";

test("keeps the behaviour of its input", () => {
  checkPass(relaxExecutionModes, checkedOn(fragmentPrograms, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(relaxExecutionModes), checkedOn(fragmentPrograms, 12, { relax: true }));
});

test("a shader is refused if and only if a result can depend on a mode", () => {
  checkRules(MODE_RULES, 1, judgePort);
});
