import { loadShader, run } from "nanoshade";
import { expect, test } from "vitest";

const PARTICLES = `
  struct Particle { at: vec3f, alive: u32 }
  struct Step { by: vec3f, turn: mat2x2f }
  @group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
  @group(0) @binding(1) var<uniform> step: Step;
  @group(1) @binding(0) var<uniform> other: f32;
  @compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {
    particles[id.x].at += step.by * step.turn[1].x;
  }`;

const STEP = {
  by: Float32Array.of(1, 2, Infinity),
  turn: [
    [0, 0],
    [2, 0],
  ],
};

test("structures are taken as objects, and given back so", () => {
  const particles = [{ at: [1, 1, 1], alive: 1 }, {}];
  expect(run(PARTICLES, { bindings: { particles, step: STEP } }).bindings).toEqual({
    particles: [
      { at: [3, 5, Infinity], alive: 1 },
      { at: [2, 4, Infinity], alive: 0 },
    ],
  });
  expect(particles).toEqual([{ at: [1, 1, 1], alive: 1 }, {}]);
});

test("bytes are written in place, by name, by slot or in a list", () => {
  const step = Float32Array.of(1, 2, 3, 0, 0, 0, 1, 0);
  const data = new ArrayBuffer(32);
  run(PARTICLES, { bindings: { particles: data, "0.1": step, other: 1 } });
  run(PARTICLES, {
    bindings: [
      { group: 0, binding: 0, data },
      { group: 0, binding: 1, data: step.buffer },
    ],
  });
  expect([...new Float32Array(data)]).toEqual([2, 4, 6, 0, 2, 4, 6, 0]);
});

test("8-bit texels are normalized for floats, and stored back", () => {
  const shader = `
    @group(0) @binding(0) var photo: texture_2d<f32>;
    @group(0) @binding(1) var ids: texture_2d<u32>;
    @group(0) @binding(2) var out: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(1) fn main() {
      let scale = f32(textureLoad(ids, vec2u(), 0).x);
      textureStore(out, vec2u(), textureLoad(photo, vec2u(), 0) * scale);
    }`;
  const out = new Uint8ClampedArray(4);
  const { bindings } = run(shader, {
    bindings: {
      photo: { size: [1, 1], texels: Uint8Array.of(10, 51, 200, 0) },
      ids: { size: [1, 1], levels: [Uint8Array.of(2, 0, 0, 0)] },
      out: { size: [1, 1], texels: out },
    },
  });
  expect([...out]).toEqual([20, 102, 255, 0]);
  expect(bindings.out.texels[0][2]).toBe(1);
});

test("inputs and immediates go by name", () => {
  const shader = loadShader(`
    struct In { @location(3) uv: vec2f, @builtin(front_facing) front: bool }
    var<immediate> gain: vec2f;
    @fragment fn main(in: In) -> @location(0) vec2f { return select(-in.uv, in.uv, in.front) * gain; }`);
  const { invocations } = shader.run({
    immediates: [2, 3],
    invocations: [{ uv: [1, 2], front: false }, { 3: [1, 1] }],
  });
  expect(invocations.map(({ outputs }) => outputs[0])).toEqual([
    [-2, -6],
    [2, 3],
  ]);
  expect(() => shader.run({ immediates: [2, 3], invocations: [{ vu: [1, 2] }] })).toThrow("has no input 'vu'");
});

test.each([
  [{ particles: [{}] }, "the buffer 'step' at @group(0) @binding(1) is not bound"],
  [{ particles: [{}], step: STEP, stpe: 1 }, "bindings has no 'stpe'"],
  [{ particles: [{ att: 1 }], step: STEP }, "bindings.particles[0] has no 'att'"],
  [{ particles: [{ alive: -1 }], step: STEP }, "bindings.particles[0].alive must be a u32, not -1"],
  [{ particles: [{ alive: 1n }], step: STEP }, "bindings.particles[0].alive must be a u32, not "],
  [{ particles: [], step: STEP }, "bindings.particles must be a list of one or more elements"],
])("what does not fit is named: %#", (bindings, message) => {
  expect(() => run(PARTICLES, { bindings })).toThrow(message);
});
