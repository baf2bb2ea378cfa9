import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { interfacePrograms } from "../../../test/support/spirv-programs.ts";
import { packIoComponents } from "./pack-io-components.ts";

test("keeps the behaviour of its input", () => {
  checkPass(packIoComponents, checkedOn(interfacePrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(packIoComponents), checkedOn(interfacePrograms));
});
