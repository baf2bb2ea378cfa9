import { describe, expect, test } from "vitest";
import { inEachLanguage, runEverywhere, withWords, wordsOf } from "../../../test/support/interpreters.ts";
import { prepare } from "./interpret.ts";
import { texelRounding } from "./textures/formats.ts";

const quad = (...values) => values.map((value) => ({ 0: [value].flat() }));
const colors = ({ invocations }) => invocations.map(({ discarded, outputs }) => (discarded ? "discarded" : outputs[0]));

test("a vertex shader maps inputs to outputs", () => {
  const source = `struct Out { @builtin(position) at: vec4f, @location(2) @interpolate(flat) id: i32 }
    @vertex fn main(@location(1) p: vec2f, @builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> Out {
      return Out(vec4f(p * 2, 0, 1), -i32(v + i));
    }`;
  expect(runEverywhere(source, { invocations: [{ 1: [1, 2] }, { instance_index: [10] }] }).invocations).toEqual([
    { discarded: false, outputs: { position: [2, 4, 0, 1], 2: [0] } },
    { discarded: false, outputs: { position: [0, 0, 0, 1], 2: [-11] } },
  ]);
});

describe("a fragment shader", () => {
  test("has builtins and two blend sources", () => {
    const source = `enable dual_source_blending;
      struct Out { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f, @builtin(sample_mask) m: u32 }
      @fragment fn main(@builtin(position) p: vec4f, @builtin(front_facing) f: bool) -> Out { return Out(p, vec4f(f32(f)), ~0u); }`;
    expect(runEverywhere(source, { invocations: [{}, { front_facing: [0] }] }).invocations[1].outputs).toEqual({
      0: [1.5, 0.5, 0, 1],
      0.1: [0, 0, 0, 0],
      sample_mask: [2 ** 32 - 1],
    });
  });

  test("takes derivatives over its quad", () => {
    const source = `@fragment fn main(@location(0) v: f32) -> @location(0) vec4f {
      return vec4f(dpdxFine(v), dpdyFine(v), dpdxCoarse(v), fwidthFine(-v)); }`;
    expect(colors(runEverywhere(source, { invocations: quad(1, 2, 4, 8) }))).toEqual([
      [1, 3, 1, 4],
      [1, 6, 1, 7],
      [4, 3, 1, 7],
      [4, 6, 1, 10],
    ]);
  });

  test("goes on as a helper after discard, and writes nothing", () => {
    const source = `@group(0) @binding(0) var<storage, read_write> out: array<u32>;
      @fragment fn main(@location(0) v: f32) -> @location(0) f32 { if v == 1.0 { discard; } out[u32(v)] = 1u; return dpdxFine(v * 3); }`;
    const outcome = runEverywhere(source, withWords(4, { invocations: quad(0, 1, 2, 3) }));
    expect(colors(outcome)).toEqual([[3], "discarded", [3], [3]]);
    expect(wordsOf(outcome)).toEqual([1, 0, 1, 1]);
  });

  test.each([
    ["atomicStore(&a, 1u)", []],
    ["atomicExchange(&a, 1u)", ["inactive-invocation"]],
  ])("reports a helper's atomic only if it gives a value: %s", (call, kinds) => {
    const source = `@group(0) @binding(0) var<storage, read_write> a: atomic<u32>;
      @fragment fn main(@location(0) v: f32) -> @location(0) f32 { ${call}; return dpdx(v); }`;
    expect(runEverywhere(source, withWords(1)).reports.map(({ kind }) => kind)).toEqual(kinds);
  });

  test("ends when its whole quad has been discarded", () => {
    const source = "@fragment fn main(@location(0) v: f32) { while v < 9.0 + dpdx(v) { discard; } }";
    expect(colors(runEverywhere(`diagnostic(off, derivative_uniformity); ${source}`, { fuel: 1000 }))).toEqual([
      "discarded",
    ]);
  });

  test("reports a derivative that part of the quad skips", () => {
    const source = `diagnostic(off, derivative_uniformity);
      @fragment fn main(@location(0) v: f32) -> @location(0) f32 { if v > 0 { return dpdx(v); } return 0; }`;
    expect(runEverywhere(source, { invocations: quad(0, 1, 2, 3) }).reports).toMatchObject([
      { kind: "inactive-invocation" },
    ]);
  });
});

describe("textures", () => {
  const reds = (...values) => Float32Array.from(values.flatMap((value) => [value, 0, 0, 1]));
  const SQUARE = { size: [2, 2], levels: [reds(0, 4, 8, 12), reds(100)] };
  const LINEAR = { magFilter: "linear", minFilter: "linear", mipmapFilter: "linear" };

  function lookUp(type, expression, texture, sampler = {}, invocations = undefined) {
    const source = `@group(0) @binding(0) var t: ${type};
      @group(0) @binding(1) var s: ${sampler.compare ? "sampler_comparison" : "sampler"};
      @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return vec4f(${expression}); }`;
    const bindings = [
      { group: 0, binding: 0, ...texture },
      { group: 0, binding: 1, sampler },
    ];
    return colors(runEverywhere(source, { bindings, invocations }))[0];
  }

  test.each([
    ["textureLoad(t, vec2(1, 0), 0).r", {}, 4],
    ["textureLoad(t, vec2i(uv) + vec2(-1, 0), 0).r", {}, 4],
    ["f32(textureDimensions(t, 1).x + textureNumLevels(t))", {}, 3],
    ["textureSampleLevel(t, s, vec2(0.6, 0.4), 0).r", {}, 4],
    ["textureSampleLevel(t, s, vec2(0.5, 0.375), 0).r", LINEAR, 4],
    ["textureSampleLevel(t, s, vec2(0.25, 0.25), 0.25).r", LINEAR, 25],
    ["textureSampleLevel(t, s, vec2(0.25, 0.25), 1).r", { ...LINEAR, lodMaxClamp: 0.5 }, 50],
    ["textureSampleLevel(t, s, vec2(0.25, 0.25), 0, vec2(0, 1)).r", {}, 8],
    ["textureSampleLevel(t, s, vec2(1.25, -0.25), 0).r", {}, 4],
    ["textureSampleLevel(t, s, vec2(1.25, -0.25), 0).r", { addressModeU: "repeat", addressModeV: "repeat" }, 8],
    [
      "textureSampleLevel(t, s, vec2(1.75, -0.75), 0).r",
      { addressModeU: "mirror-repeat", addressModeV: "mirror-repeat" },
      8,
    ],
    ["textureSampleGrad(t, s, uv, vec2(1, 0), vec2(0, 0.1)).r", {}, 100],
    ["textureSampleBaseClampToEdge(t, s, uv).r", { ...LINEAR, addressModeU: "repeat" }, 0],
  ])("%s with %j", (expression, sampler, expected) => {
    expect(lookUp("texture_2d<f32>", expression, SQUARE, sampler)[0]).toBe(expected);
  });

  test.each([
    [{ magfilter: "linear" }, "a sampler has no 'magfilter'"],
    [{ magFilter: "smooth" }, 'must be one of "nearest", "linear"'],
    [{ lodMaxClamp: "1" }, "must be a number"],
    [{ lodMinClamp: 2, lodMaxClamp: 1 }, "must be from 0 to 1"],
  ])("the sampler %j is refused", (sampler, message) => {
    expect(() => lookUp("texture_2d<f32>", "textureSampleLevel(t, s, uv, 0)", SQUARE, sampler)).toThrow(message);
  });

  test("the quad chooses the level", () => {
    const spread = (step) => quad([0, 0], [step, 0], [0, step], [step, step]);
    const red = (call, step) => lookUp("texture_2d<f32>", call, SQUARE, {}, spread(step))[0];
    expect([
      red("textureSample(t, s, uv)", 0.5),
      red("textureSample(t, s, uv)", 1),
      red("textureSampleBias(t, s, uv, 1)", 0.5),
    ]).toEqual([0, 100, 100]);
  });

  test("gather goes anticlockwise from the bottom left, and a comparison is filtered", () => {
    expect(lookUp("texture_2d<f32>", "textureGather(0, t, s, vec2(0.5))", SQUARE)).toEqual([8, 12, 4, 0]);
    const sampler = { ...LINEAR, compare: "less" };
    expect(lookUp("texture_depth_2d", "textureGatherCompare(t, s, vec2(0.5), 5)", SQUARE, sampler)).toEqual([
      1, 1, 0, 0,
    ]);
    expect(lookUp("texture_depth_2d", "textureSampleCompareLevel(t, s, vec2(0.5), 0.5)", SQUARE, sampler)[0]).toBe(
      0.75,
    );
  });

  test("a cube is filtered across its edges", () => {
    const cube = { size: [1, 1, 6], levels: [reds(1, 2, 3, 4, 5, 6)] };
    const red = (direction, sampler) =>
      lookUp("texture_cube<f32>", `textureSampleLevel(t, s, vec3f(${direction}), 0)`, cube, sampler)[0];
    expect([red("-1, 0.5, 0"), red("0, 2, 1"), red("0, 0, -1"), red("1, 0, 1", LINEAR)]).toEqual([2, 3, 6, 3]);
  });

  test("a store rounds to the format, and outside the texture does nothing", () => {
    const source = `@group(0) @binding(0) var t: texture_storage_2d_array<rgba8unorm, write>;
      @compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) { textureStore(t, vec2(i, 0), 1, vec4f(f32(i), 0.3, -1, 2)); }`;
    const texture = { group: 0, binding: 0, size: [2, 1, 2], levels: [new Float32Array(16)] };
    const { textures, reports } = runEverywhere(source, { bindings: [texture] });
    const green = Math.fround(77 / 255);
    expect([...textures[0].levels[0].slice(8)]).toEqual([0, green, 0, 1, 1, green, 0, 1]);
    expect(reports).toMatchObject([{ kind: "out-of-bounds", count: 1 }]);
    expect(texture.levels[0].every((value) => value === 0)).toBe(true);
  });

  test.each([
    ["r32float", [0.1, 5, 5, 5], [0.1, 0, 0, 1]],
    ["rg8sint", [200, -200, 5, 5], [127, -128, 0, 1]],
    ["rgb10a2uint", [2000, 1, 2, 9], [1023, 1, 2, 3]],
    ["rg11b10ufloat", [1 + 1 / 64, -1, 1 + 1 / 128, 5], [1 + 1 / 64, 0, 1, 1]],
    ["rgba16float", [2049, 0, 0, 0], [2048, 0, 0, 0]],
  ])("%s holds %j as %j", (format, given, held) => {
    expect(given.map(texelRounding(format))).toEqual(held);
  });
});

test("the three languages describe one interface", () => {
  const source = `struct Light { color: vec3f, weights: array<f32> }
    @group(1) @binding(2) var<storage> light: Light;
    @group(0) @binding(0) var t: texture_2d_array<u32>;
    @group(0) @binding(1) var<uniform> unused: f32;
    @id(3) override gain = 1.0;
    @fragment fn main(@location(1) @interpolate(flat) at: vec2u) -> @location(0) vec3f {
      return light.color * gain * f32(textureLoad(t, at, 0, 0).x);
    }`;
  for (const program of Object.values(inEachLanguage(source))) {
    expect(prepare(program).interfaceOf()).toMatchObject({
      name: "main",
      stage: "fragment",
      resources: [
        {
          kind: "texture",
          name: "t",
          group: 0,
          binding: 0,
          dimension: "2d",
          arrayed: true,
          scalar: "u32",
          writable: false,
        },
        {
          kind: "buffer",
          name: "light",
          group: 1,
          binding: 2,
          space: "storage",
          writable: false,
          minimumSize: 16,
          stride: 4,
        },
      ],
      inputs: [{ key: "1", scalar: "u32", count: 2, flat: true }],
      outputs: [{ key: "0", scalar: "f32", count: 3 }],
      overrides: [{ key: "3", name: "gain", scalar: "f32", required: false }],
    });
  }
});
