import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { layoutPrograms } from "../../../test/support/spirv-programs.ts";
import { inferAtomics } from "./infer-atomics.ts";

test("keeps the behaviour of its input", () => {
  checkPass(inferAtomics, checkedOn(layoutPrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(inferAtomics), checkedOn(layoutPrograms));
});
