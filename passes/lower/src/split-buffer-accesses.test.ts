import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { splitBufferAccesses } from "./split-buffer-accesses.ts";

test("moves small composites part by part, and large arrays in a loop", () => {
  const source = `struct Light { color: vec3f, basis: mat2x3f }
    struct Scene { light: Light, table: array<u32, 100> }
    @group(0) @binding(0) var<storage, read_write> scene: Scene;
    fn f() { let light = scene.light; scene.light = light; let table = scene.table; }`;
  expect(after(splitBufferAccesses, source)).toMatchInlineSnapshot(`
    "
    struct Light {
      color: vec3f,
      basis: mat2x3f,
    }

    struct Scene {
      light: Light,
      table: array<u32, 100>,
    }

    @group(0) @binding(0) var<storage, read_write> scene: Scene;

    fn f() {
      let light = Light(scene.light.color, scene.light.basis);
      scene.light.color = light.color;
      scene.light.basis[0u] = light.basis[0u];
      scene.light.basis[1u] = light.basis[1u];
      var loaded = array<u32, 100>();
      var i = 0u;
      for (; i < 100u; i++) {
        loaded[i] = scene.table[i];
      }
      let table = loaded;
    }
    "
  `);
});

test("refuses a type with exponentially many parts", () => {
  const structs = Array.from({ length: 24 }, (_, i) => `struct S${i + 1} { a: S${i}, b: S${i} }`).join("\n");
  const source = `struct S0 { x: u32 } ${structs} @group(0) @binding(0) var<storage> s: S24; fn f() { _ = s; }`;
  expect(() => after(splitBufferAccesses, source)).toThrow(/^24:\d+: S24 has more than 65536 parts/);
});
