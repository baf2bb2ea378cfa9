import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { fragmentPrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { INVARIANCE_RULES } from "../../../../test/support/rules/spirv-guarantees.ts";
import { judgePort } from "../../../../test/support/rules/spirv-verdicts.ts";
import { relaxInvariance } from "./relax-invariance.ts";

test("keeps the behaviour of its input", () => {
  checkPass(relaxInvariance, checkedOn(fragmentPrograms, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(relaxInvariance), checkedOn(fragmentPrograms, 12, { relax: true }));
});

test("a shader is refused if and only if a result can depend on invariance", () => {
  checkRules(INVARIANCE_RULES, 1, judgePort);
});
