import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { guaranteePrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkMemoryOrder } from "./check-memory-order.ts";

test("lets any shader through under relax, as it was", () => {
  checkPass(upTo(checkMemoryOrder), checkedOn(guaranteePrograms, 12, { relax: true }));
});
