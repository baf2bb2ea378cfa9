import { lowerEntryPointIo } from "@nanoshade/stage-io";
import { expect, test } from "vitest";
import { after } from "../../../../../test/support/listing.ts";
import { adjustPosition } from "./adjust-position.ts";

test("negates y, and stretches depth down to -w", () => {
  expect(
    after(
      [lowerEntryPointIo, adjustPosition],
      `@vertex fn main(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    @location(0) var<input> p: vec4f;
    @builtin(position) var<output> main_result: vec4f;

    fn main_body(p: vec4f) -> vec4f {
      return p;
    }

    @vertex
    fn main() {
      let result = main_body(p);
      main_result = result;
      main_result.y = -main_result.y;
      main_result.z = 2.0 * main_result.z - main_result.w;
    }
    "
  `);
});

test.each([
  [{ flipY: true }, false, true],
  [{ glslVersion: "450" }, false, false],
  [{ glslVersion: "450", flipY: true }, true, false],
])("with %j, moves y: %s, and z: %s", (options, movesY, movesZ) => {
  const text = after(
    [lowerEntryPointIo, adjustPosition],
    "@vertex fn main(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }",
    options,
  );
  expect([text.includes(".y ="), text.includes(".z =")]).toEqual([movesY, movesZ]);
});
