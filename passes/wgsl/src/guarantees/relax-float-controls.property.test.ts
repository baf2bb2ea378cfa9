import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { guaranteePrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { relaxFloatControls } from "./relax-float-controls.ts";

test("keeps the behaviour of its input", () => {
  checkPass(relaxFloatControls, checkedOn(guaranteePrograms, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(relaxFloatControls), checkedOn(guaranteePrograms, 12, { relax: true }));
});
