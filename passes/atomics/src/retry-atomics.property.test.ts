import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { layoutPrograms } from "../../../test/support/spirv-programs.ts";
import { retryAtomics } from "./retry-atomics.ts";

test("keeps the behaviour of its input", () => {
  checkPass(retryAtomics, checkedOn(layoutPrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(retryAtomics), checkedOn(layoutPrograms));
});
