import { compile } from "nanoshade";
import { assemble } from "nanoshade/spirv";
import { expect, test } from "vitest";
import { glsl } from "../../language.ts";

const PRECISE = assemble(`
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %in %out
  OpExecutionMode %main OriginUpperLeft
  OpDecorate %in Location 0
  OpDecorate %out Location 0
  OpDecorate %square NoContraction
  %void = OpTypeVoid
  %fn = OpTypeFunction %void
  %float = OpTypeFloat 32
  %input = OpTypePointer Input %float
  %output = OpTypePointer Output %float
  %in = OpVariable %input Input
  %out = OpVariable %output Output
  %main = OpFunction %void None %fn
  %start = OpLabel
  %x = OpLoad %float %in
  %square = OpFMul %float %x %x
  OpStore %out %square
  OpReturn
  OpFunctionEnd`);

test("refuses an operation that must be computed as it is written, unless its loss is accepted", () => {
  expect(() => compile(PRECISE, { to: glsl })).toThrow(/GLSL cannot express an operation on floats .* \(OpFMul/);
  const { output, relaxed } = compile(PRECISE, { to: glsl, relax: ["precise"] });
  expect(output).toMatch(/ = (\w+) \* \1;/);
  expect(relaxed).toMatchObject([{ guarantee: "precise" }]);
});
