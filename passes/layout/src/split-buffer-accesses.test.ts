import { expect, test } from "vitest";
import { runEverywhere, withWords, wordsOf } from "../../../test/support/interpreters.ts";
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
  expect(() => after(splitBufferAccesses, source)).toThrow(
    /^24:\d+: copying composites in buffers part by part needs more/,
  );
});

test("shares one function among many copies of one part, and keeps their order, their guards and the padding", () => {
  const source = `struct Item { a: u32, b: vec2u, c: array<u32, 4> }
    struct Data { first: Item, items: array<Item, 3> }
    @group(0) @binding(0) var<storage, read_write> data: Data;
    var<private> n: i32;
    fn next() -> i32 { n++; data.first.a += 1; return n % 5 - 1; }
    @compute @workgroup_size(1) fn main() {
      ${"data.items[next()] = data.first; data.first = data.items[next()]; data.items[1] = data.items[next()];".repeat(150)}
    }`;
  const helpers = after(splitBufferAccesses, source).match(/^fn (load|store)_data/gm);
  // Each of load and store has one for `first` and one for any item. Only a store has a constant index.
  expect(helpers).toHaveLength(5);
  const words = wordsOf(runEverywhere(source, withWords(Array.from({ length: 32 }, (_, i) => i))));
  expect([words[1], words[9], words[17], words[25]]).toEqual([1, 9, 17, 25]);
});
