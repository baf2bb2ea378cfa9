import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { guaranteePrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { PRECISION_RULES } from "../../../../test/support/rules/spirv-guarantees.ts";
import { judgePort } from "../../../../test/support/rules/spirv-verdicts.ts";
import { relaxFloatControls } from "./relax-float-controls.ts";

test("keeps the behaviour of its input", () => {
  checkPass(relaxFloatControls, checkedOn(guaranteePrograms, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(relaxFloatControls), checkedOn(guaranteePrograms, 12, { relax: true }));
});

test("a shader is refused if and only if a result can depend on precise arithmetic", () => {
  checkRules(PRECISION_RULES, 1, judgePort);
});
