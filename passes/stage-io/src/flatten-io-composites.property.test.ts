import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../test/support/spirv-programs.ts";
import { flattenIoComposites } from "./flatten-io-composites.ts";

test("keeps the behaviour of its input", () => {
  checkPass(flattenIoComposites, checkedOn(interfacePrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(flattenIoComposites), checkedOn(interfacePrograms));
});
