import { pipeline } from "nanoshade";
import { expect, test } from "vitest";
import { ported } from "../../../../test/support/legalize.ts";
import { treeOf } from "../../../../test/support/listing.ts";
import { lines } from "../../../../test/support/reading.ts";
import { bound } from "../../../../test/support/spirv-fixture.ts";
import { checkLimits } from "./check-limits.ts";

test("refuses a long array outside a storage buffer", () => {
  const shader = {
    declarations: `
      %A = OpTypeArray %uint %uint_65536
      %a = OpVariable %_ptr_Private_A Private`,
    body: `
      %first = OpAccessChain %_ptr_Private_uint %a %uint_0
      OpStore %first %uint_1`,
  };
  expect(() => ported(shader)).toThrowErrorMatchingInlineSnapshot(
    `[CompileError: WGSL cannot express an array of over 65535 elements outside a storage buffer (OpAccessChain at word 78, in function 'main')]`,
  );
});

test("refuses statements that nest too deeply", () => {
  const nested = (depth) => treeOf(`fn f(c: bool) { ${"if c { ".repeat(depth)} return; ${"}".repeat(depth)} }`);
  expect(() => pipeline(checkLimits).run(nested(62))).not.toThrow();
  expect(() => pipeline(checkLimits).run(nested(63))).toThrow("statements that nest more than 127 deep");
});

test("refuses more inputs than a function can take", () => {
  const shader = {
    stage: "Fragment",
    annotations: lines(256, (i) => `OpDecorate %in${i} Location ${i}`),
    declarations: lines(256, (i) => `%in${i} = OpVariable %_ptr_Input_float Input`),
    body: lines(256, (i) => `%x${i} = OpLoad %float %in${i}`),
  };
  expect(() => ported(shader)).toThrow("more than 255 parameters and inputs");
});

test("refuses a type that padding has made too deep", () => {
  const shader = {
    annotations: `${bound("b", 0)}
      OpMemberDecorate %B 0 Offset 0
      ${lines(200, (i) => `OpDecorate %A${i + 1} ArrayStride ${16 * (i + 1)}`)}`,
    declarations: `${lines(200, (i) => `%A${i + 1} = OpTypeArray ${i ? `%A${i}` : "%uint"} %uint_1`)}
      %B = OpTypeStruct %A200
      %b = OpVariable %_ptr_StorageBuffer_B StorageBuffer`,
  };
  expect(() => ported(shader)).toThrow("a type that nests more than 255 deep");
});
