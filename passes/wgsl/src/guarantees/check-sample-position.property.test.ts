import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { fragmentPrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkSamplePosition } from "./check-sample-position.ts";

test("lets any shader through under relax, as it was", () => {
  checkPass(upTo(checkSamplePosition), checkedOn(fragmentPrograms, 12, { relax: true }));
});
