import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../../../test/support/listing.ts";
import { layOutBlocks } from "./lay-out-blocks.ts";

test("fills the gaps that std140 would not leave", () => {
  expect(
    after(
      layOutBlocks,
      `
    struct S { @size(8) a: f32, b: f32, @align(64) c: f32, d: vec4f }
    @group(0) @binding(0) var<uniform> s: S;
    fn f() -> f32 { return s.c; }`,
    ),
  ).toMatchInlineSnapshot(`
    "
    struct S {
      @size(8) a: f32,
      b: f32,
      @align(64) c: f32,
      d: vec4f,
    }

    struct S_1 {
      a: f32,
      padding_4: u32,
      b: f32,
      padding_12: u32,
      padding_16: array<vec4u, 3>,
      c: f32,
      d: vec4f,
    }

    @group(0) @binding(0) var<uniform> s: S_1;

    fn f() -> f32 {
      return s.c;
    }
    "
  `);
});

test("reads words where parts are closer than std140 allows", () => {
  const source = `
    struct S { m: mat2x2f, a: array<i32, 3>, v: vec3f }
    @group(0) @binding(0) var<uniform> s: S;
    fn f(i: u32) { _ = s.m[1]; _ = s.a[i]; _ = s.v; }`;
  expect(after(layOutBlocks, source)).toMatchInlineSnapshot(`
    "
    struct S {
      m: mat2x2f,
      a: array<i32, 3>,
      v: vec3f,
    }

    @group(0) @binding(0) var<uniform> s: array<vec4u, 3>;

    fn f(i: u32) {
      _ = vec2f(bitcast<f32>(s[0u].z), bitcast<f32>(s[0u].w));
      let t = min(i, 2u) * 4u + 16u;
      _ = bitcast<i32>(s[t >> 4u][(t >> 2u) & 3u]);
      _ = bitcast<vec3f>(s[2u].xyz);
    }
    "
  `);
});

test("leaves alone a layout that is already std140", () => {
  expect(
    leavesAlone(
      layOutBlocks,
      `struct S { a: vec3f, b: f32, m: mat3x3f } @group(0) @binding(0) var<uniform> s: array<S, 2>;`,
    ),
  ).toBe(true);
});
