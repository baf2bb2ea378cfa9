import { ShaderFiles } from "@nanoshade/files";
import { f16FromBits, f16ToBits } from "@nanoshade/ir";
import { describe, expect, test } from "vitest";
import { importText } from "../../../../test/support/import-text.ts";
import { roundTripStructs } from "../../../../test/support/round-trip-structs.ts";
import { importShader } from "../import-shader.ts";
import { declarationsOf } from "./declarations.ts";
import { javaScriptOf } from "./javascript.ts";

const SOURCE = `enable f16;
  struct Light { at: vec3f, @size(20) id: u32, @align(32) steps: vec2i }
  struct Scene { turn: mat3x3f, small: mat2x3h, lights: array<Light, 3>, count: atomic<i32>, grid: array<array<f16, 3>, 2> }
  struct Swarm { size: u32, parts: array<vec3f> }
  struct Half { value: f16 }
  struct Flag { on: bool }
  struct reflection { constructor: f32, length: u32 }
  struct größe { toString: reflection }`;

const imported = (source) => importShader("a.wgsl", source, {}, new ShaderFiles());
const shader = await importText(javaScriptOf(imported(SOURCE)));
const { Light, Scene, Swarm, Half } = shader;
const light = { at: [1, 2, 3], id: 4, steps: [-5, 6] };

test("a shader reads what a writer wrote, and a reader what the shader wrote", async () => {
  expect(await roundTripStructs(SOURCE)).toEqual({ tried: 6, withoutBytes: 1 });
});

test("every half, and each point between two, is rounded as the compiler rounds it", () => {
  const [bits, wrong] = [new Uint16Array(1), []];
  for (let i = 0; i < 0x10000; i += i % 1024 < 4 || i % 1024 > 990 ? 1 : 29) {
    bits[0] = i;
    const [low, high] = [f16FromBits(i), i % 0x8000 === 0x7bff ? f16FromBits(i) * (2048 / 2047) : f16FromBits(i + 1)];
    if (!Object.is(Half.read(bits).value, low)) wrong.push(i);
    for (const value of [low, low * 1e9, ...[0.499999, 0.5, 0.500001].map((part) => low + (high - low) * part)])
      if (Half.update(bits, { value })[0] !== f16ToBits(value)) wrong.push(value);
  }
  expect(wrong).toEqual([]);
});

test("a matrix is columns, or one list with or without its padding", () => {
  const columns = [
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, 9],
  ];
  for (const turn of [columns, columns.flat(), new Float32Array(columns.flatMap((column) => [...column, -1]))])
    expect(Scene.read(Scene.update(new ArrayBuffer(Scene.size), { turn })).turn).toEqual(columns);
});

test("update sets only what it is given, within a view and from an offset", () => {
  const bytes = new Uint8Array(Light.writeArray([light, light, light]));
  Light.update(bytes.subarray(Light.size), { id: 9, at: undefined }, Light.size);
  expect(Light.readArray(bytes)).toEqual([light, light, { ...light, id: 9 }]);
  expect(Light).toMatchObject({ size: 64, align: 32, offsets: { at: 0, id: 12, steps: 32 } });
});

test("bytes are as many as the value needs, and as WebGPU does", () => {
  const sizes = [0, 1, 3].map((length) => Swarm.write({ size: 0, parts: Array(length).fill([0, 0, 0]) }).byteLength);
  expect([...sizes, Half.write({ value: 1 }).byteLength]).toEqual([32, 32, 64, 4]);
  expect(Swarm.writeArray).toBeUndefined();
});

test.each([
  [() => Light.write({ ...light, id: undefined }), "Light.id must be a u32"],
  [() => Light.write({ ...light, id: -1 }), "Light.id must be a u32"],
  [() => Light.write({ ...light, steps: [0.5, 0] }), "Light.steps[] must be an i32"],
  [() => Light.write({ ...light, at: [1, 2] }), "Light.at must be a list of 3"],
  [() => Light.write({ ...light, at: [1, 2, "3"] }), "Light.at[] must be a number"],
  [() => Swarm.write(null), "Swarm must be an object"],
  [() => Light.writeArray(light), "array<Light> must be a list"],
  [() => Light.update(new ArrayBuffer(64), { idd: 1 }), "Light has no member 'idd'"],
  [() => Light.read(new ArrayBuffer(64), 4), "Light needs 64 bytes from offset 4, and there are 64 in all"],
  [() => Scene.update(new ArrayBuffer(999), { lights: Array(4).fill(light) }), "a list of up to 3"],
  [() => Scene.update(new ArrayBuffer(999), { turn: Array(16).fill(0) }), "3 columns, or 9 numbers"],
])("what does not fit is refused: %#", (call, message) => expect(call).toThrow(message));

describe("names from the shader", () => {
  test("cannot take the place of the module's own", async () => {
    const source =
      "struct list { a: f32 } struct Object { b: list } const record = 1; const DataView = 2; const entryPoints = 3;";
    const made = await importText(javaScriptOf(imported(source)));
    expect(made).toMatchObject({ record: 1, DataView: 2, entryPoints$: 3, entryPoints: {} });
    expect(made.Object.read(new Float32Array([7]))).toEqual({ b: { a: 7 } });
  });

  test("are declared as they are exported", () => {
    const declared = [
      ...declarationsOf(imported(SOURCE)).matchAll(/^export (?:const |\{ (?:\w+ as )?"?|(?=default))([^ :"]+)/gm),
    ];
    expect(declared.map(([, name]) => name).sort()).toEqual([...Object.keys(shader), "Flag"].sort());
  });
});

test("constants keep their values, and one too large to spell is left out", async () => {
  const source = `struct P { on: bool, at: vec2i } const BIG = 0x7fffffffffffffff; const ZERO = -0f; const N = 2 + 3;
    const PS = array(P(true, vec2(1, 2)), P()); const M = mat2x2(1, 2, 3, 4.5); const HUGE = array<array<f32, 1000>, 1000>();`;
  const { BIG, ZERO, N, PS, M, HUGE } = await importText(javaScriptOf(imported(source)));
  expect([BIG, ZERO, N, M, HUGE]).toEqual([
    2n ** 63n - 1n,
    -0,
    5,
    [
      [1, 2],
      [3, 4.5],
    ],
    undefined,
  ]);
  expect(PS).toEqual([
    { on: true, at: [1, 2] },
    { on: false, at: [0, 0] },
  ]);
});
