import { check, compile } from "@nanoshade/compiler";
import { assemble } from "@nanoshade/spirv-format";
import { expect, test } from "vitest";
import { pairOf, specConstant } from "../../../../test/support/linking.ts";
import { bound } from "../../../../test/support/spirv-fixture.ts";

const usingMap = (body) => ({
  annotations: bound("map", 0),
  declarations: `%image = OpTypeImage %float 2D 0 0 0 1 Unknown
    %combined = OpTypeSampledImage %image
    %map = OpVariable %_ptr_UniformConstant_combined UniformConstant
    %uv = OpConstantNull %v2float`,
  body: `%both = OpLoad %combined %map\n${body}`,
});

test("an image that one stage compares with is a depth texture in both", () => {
  const size = usingMap("%alone = OpImage %image %both\n%size = OpImageQuerySizeLod %v2int %alone %int_0");
  const comparison = usingMap("%lit = OpImageSampleDrefImplicitLod %float %both %uv %float_1");
  const { output, bindings } = compile(pairOf([size], [comparison]), { to: "wgsl" });
  expect(output.match(/: texture_\w+/g)).toEqual([": texture_depth_2d"]);
  expect(bindings).toMatchObject([{ type: "sampler_comparison" }]);
});

test("a constant that is fixed in one stage cannot be set in the other", () => {
  const table = {
    declarations: "%list = OpTypeArray %uint %b\n%table = OpVariable %_ptr_Private_list Private",
    body: "%all = OpLoad %list %table",
  };
  const pair = pairOf([specConstant("a", 2)], [specConstant("b", 2), table]);
  const { output, overrides, fixedOverrides } = compile(pair, { to: "wgsl", relax: true });
  expect([overrides, fixedOverrides]).toEqual([[], [{ name: "b", specId: 0, value: 2 }]]);
  expect(output).not.toContain("@id");
  expect(check(output)).toEqual([]);
});

test("a constant need be in only one stage", () => {
  const pair = pairOf([], [specConstant("b", 2)]);
  expect(compile(pair, { to: "wgsl", constants: { 0: 5 } }).output).toContain("const b = 5u;");
  expect(() => compile(pair, { to: "wgsl", constants: { 1: 5 } })).toThrow("the id '1': the stages have 0");
});

const SEVERAL = assemble(`OpCapability Shader\nOpMemoryModel Logical GLSL450
  OpEntryPoint Vertex %f "main"\nOpEntryPoint Fragment %g "main"\nOpEntryPoint Fragment %g "other"
  OpExecutionMode %g OriginUpperLeft\n%void = OpTypeVoid\n%fn = OpTypeFunction %void
  %f = OpFunction %void None %fn\n%a = OpLabel\nOpReturn\nOpFunctionEnd
  %g = OpFunction %void None %fn\n%b = OpLabel\nOpReturn\nOpFunctionEnd`);

test("a key picks the entry point of its stage, by name if there are several", () => {
  const stages = { vertex: SEVERAL, fragment: SEVERAL };
  const namesWith = (options) => compile(stages, { to: "wgsl", ...options }).entryPoints;
  expect(namesWith({ entryPoints: { fragment: "other" } })).toEqual({ vertex: "main", fragment: "other" });
  expect(namesWith({ entryPoint: "main" })).toEqual({ vertex: "vertexMain", fragment: "fragmentMain" });
  expect(() => namesWith({})).toThrow("in the fragment stage, there are several fragment entry points");
  expect(check({ compute: SEVERAL })[0].message).toContain("no compute entry point: the module has 'main' (vertex)");
});

test("says which stage is damaged", () => {
  expect(check({ vertex: SEVERAL, fragment: SEVERAL.subarray(0, 3) })).toMatchObject([
    { code: "malformed-spirv", message: expect.stringMatching(/^in the fragment stage, the module is truncated/) },
  ]);
});
