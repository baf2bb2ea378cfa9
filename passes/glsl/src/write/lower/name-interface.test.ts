import { lowerEntryPointIo } from "@nanoshade/stage-io";
import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { nameInterface } from "./name-interface.ts";

test("names what passes between stages after its location", () => {
  expect(
    after(
      [lowerEntryPointIo, nameInterface],
      `
    struct Out { @builtin(position) at: vec4f, @location(2) uv: vec2f }
    @vertex fn place(@location(0) uv_fs: vec2f) -> Out { return Out(vec4f(), uv_fs); }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    struct Out {
      @builtin(position) at: vec4f,
      @location(2) uv: vec2f,
    }

    @location(2) var<output> varying_2: vec2f;
    @location(0) var<input> uv_fs_in: vec2f;
    @builtin(position) var<output> at: vec4f;

    fn place_body(uv_fs: vec2f) -> Out {
      return Out(vec4f(), uv_fs);
    }

    @vertex
    fn main() {
      let result = place_body(uv_fs_in);
      at = result.at;
      varying_2 = result.uv;
    }
    "
  `);
});
