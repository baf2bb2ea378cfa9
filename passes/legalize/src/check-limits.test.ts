import { pipeline } from "nanoshade";
import { expect, test } from "vitest";
import { ported } from "../../../test/support/legalize.ts";
import { treeOf } from "../../../test/support/listing.ts";
import { checkLimits } from "./check-limits.ts";

test("refuses a long array outside a storage buffer", () => {
  const shader = {
    declarations: `
      %A = OpTypeArray %uint %uint_65536
      %a = OpVariable %_ptr_Private_A Private`,
  };
  expect(() => ported(shader)).toThrowErrorMatchingInlineSnapshot(
    `[CompileError: WGSL cannot express an array of over 65535 elements outside a storage buffer (OpVariable at word 50)]`,
  );
});

test("refuses statements that nest too deeply", () => {
  const nested = (depth) => treeOf(`fn f(c: bool) { ${"if c { ".repeat(depth)} return; ${"}".repeat(depth)} }`);
  expect(() => pipeline(checkLimits).run(nested(62))).not.toThrow();
  expect(() => pipeline(checkLimits).run(nested(63))).toThrow("statements that nest more than 127 deep");
});
