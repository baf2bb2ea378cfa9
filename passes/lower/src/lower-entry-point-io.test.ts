import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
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
