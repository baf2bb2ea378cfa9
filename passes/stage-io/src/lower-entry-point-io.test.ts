import { compile, run } from "nanoshade";
import { assemble } from "nanoshade/spirv";
import { describe, expect, test } from "vitest";
import { after, instructionsOf } from "../../../test/support/listing.ts";
import { lowerEntryPointIo } from "./lower-entry-point-io.ts";

test("wraps an entry point, with a variable for each input and output", () => {
  const source = `struct Out { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
    @fragment fn main(@location(1) uv: vec2f, @builtin(sample_index) i: u32) -> Out { return Out(uv.xyxy, i); }`;
  expect(after(lowerEntryPointIo, source)).toMatchInlineSnapshot(`
    "
    struct Out {
      @location(0) color: vec4f,
      @builtin(sample_mask) mask: u32,
    }

    @location(1) var<input> uv: vec2f;
    @builtin(sample_index) @interpolate(flat) var<input> i: u32;
    @location(0) var<output> color: vec4f;
    @builtin(sample_mask) var<output> mask: array<u32, 1>;

    fn main_body(uv: vec2f, i: u32) -> Out {
      return Out(uv.xyxy, i);
    }

    @fragment
    fn main() {
      let result = main_body(uv, i);
      color = result.color;
      mask[0u] = result.mask;
    }
    "
  `);
});

test("computes the linear indices that Vulkan lacks", () => {
  expect(
    after(lowerEntryPointIo, "@compute @workgroup_size(8, 4) fn main(@builtin(global_invocation_index) i: u32) {}"),
  ).toMatchInlineSnapshot(`
    "
    @builtin(global_invocation_id) var<input> global_invocation_id: vec3u;
    @builtin(num_workgroups) var<input> num_workgroups: vec3u;

    fn main_body(i: u32) {
    }

    @compute @workgroup_size(8, 4)
    fn main() {
      let global_invocation_id_1 = global_invocation_id;
      let num_workgroups_1 = num_workgroups;
      main_body(global_invocation_id_1.x + num_workgroups_1.x * 8u * (global_invocation_id_1.y + num_workgroups_1.y * 4u * global_invocation_id_1.z));
    }
    "
  `);
});

describe("f16 inputs and outputs", () => {
  const tinting =
    "enable f16; @fragment fn main(@location(0) tint: vec4h) -> @location(0) vec4h { return tint * 0.5h; }";
  const inStructures = `enable f16;
    struct In { @location(0) height: f16 }
    struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(flat) uv: vec2h }
    @vertex fn main(i: In) -> Out { return Out(vec4f(), vec2h(i.height)); }`;

  test("are passed as f32", () => {
    expect(after(lowerEntryPointIo, tinting)).toMatchInlineSnapshot(`
      "
      enable f16;

      @location(0) var<input> tint: vec4f;
      @location(0) var<output> main_result: vec4f;

      fn main_body(tint: vec4h) -> vec4h {
        return tint * 0.5h;
      }

      @fragment
      fn main() {
        let result = main_body(vec4h(tint));
        main_result = vec4f(result);
      }
      "
    `);
  });

  test.each([tinting, inStructures])("need no StorageInputOutput16", (source) => {
    const capabilities = instructionsOf(source).flatMap(([opcode, name]) => (opcode === "OpCapability" ? name : []));
    expect(capabilities).toEqual(["Shader", "Float16"]);
  });

  test("still have the precision of f16", () => {
    const job = { invocations: [{ 0: [1 + 2 ** -12, 2049, -65504, 0.25] }] };
    for (const shader of [tinting, compile(tinting, { to: "spirv" }).output])
      expect(run(shader, job).invocations[0].outputs[0]).toEqual([0.5, 1024, -32752, 0.125]);
  });
});

describe("position", () => {
  const planeAt = (x, y) => [x, y, x / 16 + y / 32, Math.floor(x) / 8];
  const CORNERS = [
    [4, 2],
    [5, 2],
    [4, 3],
    [5, 3],
  ];
  const atSample = CORNERS.map(([x, y]) => planeAt(x + 0.375, y + 0.125));
  const atCentre = CORNERS.map(([x, y]) => planeAt(x + 0.5, y + 0.5));

  /** What a module gives when Vulkan runs it on a quad, at a sample that is off the centre. */
  const seenBy = (words) =>
    run(words, { invocations: atSample.map((position) => ({ position })) }).invocations.map(
      ({ outputs }) => outputs[0],
    );
  const returning = (parameters, position, declarations = "") =>
    `${declarations} @fragment fn main(${parameters}) -> @location(0) vec4f { return ${position}; }`;
  const AT = "@builtin(position) at: vec4f";

  test.each([
    returning("i: In", "i.at", `struct In { ${AT}, @builtin(sample_index) n: u32 }`),
    returning(`${AT}, @builtin(sample_index) n: u32`, "at"),
    returning(`@location(0) @interpolate(linear, sample) x: f32, ${AT}`, "at"),
    returning(`${AT}, i: In`, "at", "struct In { @location(0) @interpolate(perspective, sample) x: f32 }"),
  ])("is at the pixel's centre in a run for each sample: %s", (source) => {
    for (const optimize of [false, true])
      expect(seenBy(compile(source, { to: "spirv", optimize }).output)).toEqual(atCentre);
  });

  test("is FragCoord itself in a run for each pixel, whatever other entry points ask for", () => {
    const other = "@fragment fn other(@builtin(sample_index) n: u32) {}";
    const source = returning(`${AT}, @location(0) @interpolate(linear, centroid) x: f32`, "at", other);
    expect(instructionsOf(source).flat()).not.toContain("Floor");
  });

  test("stays at the sample in a module that was read from SPIR-V", () => {
    const words = assemble(`
      OpCapability Shader
      OpCapability SampleRateShading
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main" %at %n %color
      OpExecutionMode %main OriginUpperLeft
      OpDecorate %at BuiltIn FragCoord
      OpDecorate %n BuiltIn SampleId
      OpDecorate %n Flat
      OpDecorate %color Location 0
      %void = OpTypeVoid
      %signature = OpTypeFunction %void
      %int = OpTypeInt 32 1
      %float = OpTypeFloat 32
      %vec4 = OpTypeVector %float 4
      %in_int = OpTypePointer Input %int
      %in_vec4 = OpTypePointer Input %vec4
      %out_vec4 = OpTypePointer Output %vec4
      %at = OpVariable %in_vec4 Input
      %n = OpVariable %in_int Input
      %color = OpVariable %out_vec4 Output
      %main = OpFunction %void None %signature
      %start = OpLabel
      %value = OpLoad %vec4 %at
      OpStore %color %value
      OpReturn
      OpFunctionEnd`);
    expect(seenBy(compile(words, { to: "spirv" }).output)).toEqual(atSample);
  });
});
