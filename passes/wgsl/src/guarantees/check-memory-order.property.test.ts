import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { guaranteePrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { ORDER_RULES } from "../../../../test/support/rules/spirv-guarantees.ts";
import { judgePort } from "../../../../test/support/rules/spirv-verdicts.ts";
import { checkMemoryOrder } from "./check-memory-order.ts";

test("lets any shader through under relax, as it was", () => {
  checkPass(upTo(checkMemoryOrder), checkedOn(guaranteePrograms, 12, { relax: true }));
});

test("a shader is refused if and only if a result can depend on a fence or an ordered atomic", () => {
  checkRules(ORDER_RULES, 1, judgePort);
});
