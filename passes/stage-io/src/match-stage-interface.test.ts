import { expect, test } from "vitest";
import { input, linkedText, output, pairOf } from "../../../test/support/linking.ts";
import { matchStageInterface } from "./match-stage-interface.ts";

test("gives an output the width and the interpolation of its input", () => {
  const pair = pairOf(
    [output("n", "v4float", "Location 0", "Centroid")],
    [input("normal", "v3float", "Location 0", "Flat")],
  );
  expect(linkedText(matchStageInterface, pair)).toMatchInlineSnapshot(`
    "
    var<private> n: vec4f;
    @location(0) @interpolate(flat) var<input> normal: vec3f;
    @location(0) @interpolate(flat) var<output> n_1: vec3f;

    @vertex
    fn main() {
      n_1 = n.xyz;
    }

    @fragment
    fn main_1() {
      _ = normal;
    }
    "
  `);
});

test("numbers locations again if WebGPU lacks one", () => {
  const pair = pairOf(
    [output("a", "float", "Location 0"), output("b", "float", "Location 16")],
    [input("c", "float", "Location 16")],
  );
  expect(linkedText(matchStageInterface, pair)).toMatchInlineSnapshot(`
    "
    var<private> a: f32;
    @location(0) var<output> b: f32;
    @location(0) var<input> c: f32;

    @vertex
    fn main() {
    }

    @fragment
    fn main_1() {
      _ = c;
    }
    "
  `);
});
