import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { layoutPrograms } from "../../../test/support/spirv-programs.ts";
import { transposeRowMajorMatrices } from "./transpose-row-major-matrices.ts";

test("keeps the behaviour of its input", () => {
  checkPass(transposeRowMajorMatrices, checkedOn(layoutPrograms));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(transposeRowMajorMatrices), checkedOn(layoutPrograms));
});
