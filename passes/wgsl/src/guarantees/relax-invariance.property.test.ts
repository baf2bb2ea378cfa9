import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { fragmentPrograms } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { relaxInvariance } from "./relax-invariance.ts";

test("keeps the behaviour of its input", () => {
  checkPass(relaxInvariance, checkedOn(fragmentPrograms, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(relaxInvariance), checkedOn(fragmentPrograms, 12, { relax: true }));
});
