import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { guaranteePrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { lowerBarriers } from "./lower-barriers.ts";

test("keeps the behaviour of its input", () => {
  checkPass(lowerBarriers, checkedOn(guaranteePrograms, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(lowerBarriers), checkedOn(guaranteePrograms, 12, { relax: true }));
});
