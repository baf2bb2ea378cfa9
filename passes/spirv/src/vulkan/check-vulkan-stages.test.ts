import { compile } from "nanoshade";
import { assemble } from "nanoshade/spirv";
import { expect, test } from "vitest";
import { assemblyOf, fixture } from "../../../../test/support/spirv-fixture.ts";

/** Outputs `%v0`, `%v1` and so on, each given as a type and its decorations. */
const outputs = (stage, ...variables) => ({
  stage,
  annotations: variables.flatMap(([, ...all], i) => all.map((each) => `OpDecorate %v${i} ${each}`)).join("\n"),
  declarations: variables.map(([type], i) => `%v${i} = OpVariable %_ptr_Output_${type} Output`).join("\n"),
});

// biome-ignore format: a table reads best with a row to a line
test.each([
  ["'v1' is a second output for component 2 of location 1", outputs("Vertex", ["mat2v3float", "Location 0"], ["float", "Location 1", "Component 2"])],
  ["'v0' cannot be vec3<f32> at component 2 of a location", outputs("Vertex", ["v3float", "Location 0", "Component 2"])],
  ["'v0' cannot be bool at component 0 of a location", outputs("Fragment", ["bool", "Location 0"])],
  ["'v0' cannot be an output of a fragment shader", outputs("Fragment", ["v4float", "BuiltIn Position"])],
  ["'v0' cannot be an output of a compute shader", outputs("GLCompute", ["float", "Location 0"])],
  ["'v0' cannot have an Index", outputs("Vertex", ["float", "Location 0", "Index 1"])],
  ["a vertex shader cannot have a discard", { stage: "Vertex", body: "OpDemoteToHelperInvocation" }],
  ["a compute shader cannot have dpdx", { body: "%slope = OpDPdx %float %float_1" }],
])("says that %s", (problem, parts) => {
  expect(() => compile(fixture(parts), { to: "spirv" })).toThrow(`invalid SPIR-V: ${problem} (Op`);
});

test("refuses two entry points of one name and stage", () => {
  const words = assemble(assemblyOf({}).replace(/OpEntryPoint.*\n/, "$&$&"));
  expect(() => compile(words, { to: "spirv" })).toThrow("there is a second compute shader 'main'");
});

test("accepts what Vulkan allows and WebGPU does not", () => {
  const shader = {
    ...outputs("Vertex", ["v2float", "Location 0"], ["float", "Location 0", "Component 2"]),
    body: "%p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0\nOpStore %p %uint_1",
  };
  expect(() => compile(fixture(shader), { to: "spirv" })).not.toThrow();
});
