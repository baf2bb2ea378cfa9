import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { layoutPrograms } from "../../../test/support/spirv-programs.ts";
import { placeMembers } from "./place-members.ts";

test("keeps the behaviour of its input", () => {
  checkPass(placeMembers, checkedOn(layoutPrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(placeMembers), checkedOn(layoutPrograms));
});
