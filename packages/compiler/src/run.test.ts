import { CompileError, compile } from "nanoshade";
import { describe, expect, test } from "vitest";
import { loadShader, run } from "./run.ts";

const SCALE = `override factor: f32 = 2.0;
@group(0) @binding(0) var<storage> given: array<vec2f>;
@group(0) @binding(1) var<storage, read_write> scaled: array<f32>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
  scaled[id.x] = given[id.x].y * factor;
}`;
const BINARY = compile(SCALE, { to: "spirv", debug: true }).output;

const bindingsFor = (...buffers) => buffers.map((data, binding) => ({ group: 0, binding, data }));

describe.each([
  ["WGSL", SCALE],
  ["words", BINARY],
  ["bytes", new Uint8Array(BINARY.buffer, BINARY.byteOffset, BINARY.byteLength)],
])("from %s", (_, shader) => {
  test("writes into a view of a larger array, and nowhere else", () => {
    const memory = new Float32Array([9, 9, 9, 9]);
    run(shader, {
      workgroups: [2, 1, 1],
      constants: { factor: 10 },
      bindings: bindingsFor(Float32Array.of(0, 1, 0, 2), memory.subarray(1, 3)),
    });
    expect([...memory]).toEqual([9, 10, 20, 9]);
  });

  test.each([
    [bindingsFor(new Float32Array(2)), "the buffer 'scaled' at @group(0) @binding(1) is not bound"],
    [
      bindingsFor(new Float32Array(1), new Float32Array(1)),
      "'given' at @group(0) @binding(0) has 4 bytes, and needs at least 8",
    ],
    [bindingsFor([1, 2], new Float32Array(1)), "needs a typed array"],
    [[{ group: 0, binding: 1, sampler: {} }], "needs 'data'"],
  ])("names a binding that is wrong (%#)", (bindings, message) => {
    expect(() => run(shader, { bindings })).toThrow(message);
  });

  test("takes two views of one array, unless one that is written overlaps the other", () => {
    const memory = Float32Array.of(0, 3, 0);
    run(shader, { bindings: bindingsFor(memory.subarray(0, 2), memory.subarray(2)) });
    expect([...memory]).toEqual([0, 3, 6]);
    expect(() => run(shader, { bindings: bindingsFor(memory, memory.subarray(2)) })).toThrow(
      "'scaled' at @group(0) @binding(1) can be written, so it cannot share bytes with 'given'",
    );
  });

  test("refuses a dispatch that would take days, or stops it when its fuel is spent", () => {
    const job = { workgroups: [65535, 65535, 65535], bindings: bindingsFor(new Float32Array(2), new Float32Array(1)) };
    expect(() => run(shader, job)).toThrow(expect.objectContaining({ code: "limit" }));
    expect(() => run(shader, { ...job, fuel: 1000 })).toThrow(expect.objectContaining({ code: "out-of-fuel" }));
  });

  test("refuses a wrong entry point, override or dispatch", () => {
    const bindings = bindingsFor(new Float32Array(2), new Float32Array(1));
    expect(() => run(shader, { bindings, entryPoint: "other" })).toThrow("there is no entry point 'other'");
    expect(() => run(shader, { bindings, constants: { factr: 1 } })).toThrow("'factr'");
    expect(() => run(shader, { bindings, workgroups: [1.5] })).toThrow("'workgroups'");
  });
});

test("a loop that does not end is located, and leaves the bindings as they were", () => {
  const data = new Uint32Array(2);
  const source = `@group(0) @binding(0) var<storage, read_write> a: array<u32>;
    @compute @workgroup_size(1) fn main() {
      while a[0] == 0u { a[1]++; }
    }`;
  expect(() => run(source, { bindings: bindingsFor(data), fuel: 500 })).toThrow(
    expect.objectContaining({
      name: "RunError",
      code: "out-of-fuel",
      line: 3,
      message: expect.stringContaining("after 500 instructions"),
    }),
  );
  expect([...data]).toEqual([0, 0]);
});

test("a shader that is not valid, or has no entry point to choose, is refused", () => {
  expect(() => run("fn f() { let a: u32 = 1.5; }")).toThrow(CompileError);
  expect(() => run(Uint32Array.of(1, 2, 3, 4, 5))).toThrow(CompileError);
  expect(() => run(undefined)).toThrow("a shader must be");
  expect(() => run("")).toThrow("the module has no entry point");
  expect(() => run("@fragment fn a() {} @fragment fn b() {}")).toThrow(
    "one entry point must be chosen: the module has 'a', 'b'",
  );
});

test("an override that the only entry point does not use needs no value", () => {
  expect(run("override n: u32; @fragment fn main() -> @location(0) u32 { return 3; }").invocations[0].outputs).toEqual({
    0: [3],
  });
});

test("an input is given by location, and a wrong key is refused", () => {
  const source = "@fragment fn main(@location(2) uv: f32) -> @location(0) f32 { return uv; }";
  expect(run(source, { invocations: [{ 2: [7] }] }).invocations[0].outputs).toEqual({ 0: [7] });
  expect(() => run(source, { invocations: [{ vu: [7] }] })).toThrow(
    "has no input 'vu': by location or builtin, it has 2 (uv)",
  );
  expect(() => run(source, { bindings: [null] })).toThrow("'bindings' must be a list");
});

test("a loaded shader runs many times, and writes into textures", () => {
  const shader = loadShader(`@group(0) @binding(0) var t: texture_storage_1d<r32uint, read_write>;
    @compute @workgroup_size(1) fn main() { textureStore(t, 0, textureLoad(t, 0) + 1); }`);
  const texture = { group: 0, binding: 0, size: [1], levels: [new Uint32Array(4)] };
  for (let i = 0; i < 3; i++) shader.run({ bindings: [texture] });
  expect([...texture.levels[0]]).toEqual([3, 0, 0, 1]);
  expect(() => shader.run({ bindings: [{ ...texture, size: [2] }] })).toThrow(
    "needs a Uint32Array of 8 numbers for level 0",
  );
});
