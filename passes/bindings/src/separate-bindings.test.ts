import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { after, ported } from "../../../test/support/legalize.ts";
import { bound, fixture } from "../../../test/support/spirv-fixture.ts";
import { separateBindings } from "./separate-bindings.ts";

const combined = {
  stage: "Fragment",
  annotations: `
      ${bound("albedo", 1)}
      OpDecorate %color Location 0`,
  declarations: `
      %image = OpTypeImage %float 2D 0 0 0 1 Unknown
      %combined = OpTypeSampledImage %image
      %albedo = OpVariable %_ptr_UniformConstant_combined UniformConstant
      %color = OpVariable %_ptr_Output_v4float Output
      %uv = OpConstantComposite %v2float %float_0_5 %float_0_5`,
  body: `
      %both = OpLoad %combined %albedo
      %texel = OpImageSampleImplicitLod %v4float %both %uv
      OpStore %color %texel`,
};

test("moves the sampler of a combined image-sampler, and says so", () => {
  expect(after(separateBindings, combined)).toMatchInlineSnapshot(`
    "
    @group(0) @binding(1) var albedo: texture_2d<f32>;
    @group(0) @binding(501) var albedo_sampler: sampler;
    @location(0) var<output> color: vec4f;

    @fragment
    fn main() {
      color = textureSample(albedo, albedo_sampler, vec2f(0.5));
    }
    "
  `);
  expect(compile(fixture(combined), { to: "wgsl" }).bindings).toEqual([
    {
      name: "albedo_sampler",
      reason: "sampler",
      type: "sampler",
      from: { group: 0, binding: 1 },
      to: { group: 0, binding: 501 },
    },
  ]);
});

test("lets the caller choose the numbering", () => {
  expect(ported(combined, { bindingShift: 16 })).toContain("@group(0) @binding(17) var albedo_sampler");
  const chooseBinding = ({ from }) => ({ group: 1, binding: from.binding });
  expect(ported(combined, { chooseBinding })).toContain("@group(1) @binding(1) var albedo_sampler");
  expect(() => ported(combined, { chooseBinding: ({ from }) => from })).toThrow("cannot go to group 0, binding 1");
  expect(() => ported(combined, { chooseBinding: () => ({ group: -1, binding: 0 }) })).toThrow("no such place");
});

test("moves the second of two buffers, and leaves one that is not used", () => {
  const shader = {
    annotations: `
      ${bound("floats", 0)}
      ${bound("unused", 0)}`,
    declarations: `
      %floats = OpVariable %_ptr_StorageBuffer_Words StorageBuffer
      %unused = OpVariable %_ptr_StorageBuffer_Words StorageBuffer`,
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
      %q = OpAccessChain %_ptr_StorageBuffer_uint %floats %uint_0 %uint_1
      OpCopyMemory %p %q`,
  };
  expect(after(separateBindings, shader, { relax: true })).toMatchInlineSnapshot(`
    "
    struct Words {
      member0: array<u32>,
    }

    @group(0) @binding(0) var<storage, read_write> buffer: Words;
    @group(0) @binding(500) var<storage, read> floats: Words;
    @group(0) @binding(0) var<storage, read_write> unused: Words;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      buffer.member0[0u] = floats.member0[1u];
    }
    "
  `);
});
