import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { guaranteePrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkSharing } from "./check-sharing.ts";

test("lets any shader through under relax, as it was", () => {
  checkPass(upTo(checkSharing), checkedOn(guaranteePrograms, 12, { relax: true }));
});
