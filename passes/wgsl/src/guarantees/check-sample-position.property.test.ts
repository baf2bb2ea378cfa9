import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { fragmentPrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { SAMPLE_RULES } from "../../../../test/support/rules/spirv-guarantees.ts";
import { judgePort } from "../../../../test/support/rules/spirv-verdicts.ts";
import { checkSamplePosition } from "./check-sample-position.ts";

test("lets any shader through under relax, as it was", () => {
  checkPass(upTo(checkSamplePosition), checkedOn(fragmentPrograms, 12, { relax: true }));
});

test("a shader is refused if and only if a result can depend on where its sample is", () => {
  checkRules(SAMPLE_RULES, 1, judgePort);
});
