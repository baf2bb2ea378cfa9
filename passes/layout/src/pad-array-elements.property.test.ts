import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { layoutPrograms } from "../../../test/support/spirv-programs.ts";
import { padArrayElements } from "./pad-array-elements.ts";

test("keeps the behaviour of its input", () => {
  checkPass(padArrayElements, checkedOn(layoutPrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(padArrayElements), checkedOn(layoutPrograms));
});
