/** The three interpreters beside Dawn on lavapipe, for what the execution vectors do not cover. */
import { levelExtent, prepare, TEXEL_ARRAYS } from "@nanoshade/interpreter";
import { afterAll, describe, expect, test } from "vitest";
import { Dawn } from "../support/dawn.ts";
import { drawOnDawn, SIDE } from "../support/dawn-draw.ts";
import { computing, inEachLanguage, runEverywhere, withWords, wordsOf } from "../support/interpreters.ts";

const dawn = await Dawn.open("lavapipe");
afterAll(() => dawn.close());

const PIXELS = Array.from({ length: SIDE * SIDE }, (_, i) => [
  ((i >> 2) % (SIDE / 2)) * 2 + (i & 1),
  Math.floor(i / (2 * SIDE)) * 2 + ((i >> 1) & 1),
]);

/** Texels from 0 to 1, in steps that rgba16float and depth16unorm hold. */
function textureFor({ dimension, arrayed, depth, scalar, storage }) {
  const size = { "1d": [8, 1, 1], "2d": [16, 8, arrayed ? 3 : 1], "3d": [8, 8, 4], cube: [8, 8, arrayed ? 12 : 6] }[
    dimension
  ];
  let state = 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return scalar !== "f32"
      ? (state % 200) - (scalar === "i32" ? 100 : 0)
      : depth
        ? (state % 65536) / 65535
        : (state % 1024) / 1024;
  };
  const levels = Array.from({ length: dimension === "1d" || storage ? 1 : 3 }, (_, level) =>
    new TEXEL_ARRAYS[scalar](levelExtent(size, dimension, level).reduce((a, b) => a * b, 4)).map(() =>
      storage ? 0 : next(),
    ),
  );
  return { size, levels };
}

/** The greatest difference from Dawn over all pixels and channels. `p` is the pixel, and `uv` runs past both edges. */
async function difference(declarations, body, sampler = {}) {
  const source = `${declarations}
    @fragment fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
      let p = vec2i(position.xy);
      let uv = position.xy * vec2f(0.1173, 0.1319) - vec2f(0.4371, 0.5113);
      let uvw = vec3f(uv, uv.x * 0.713 - uv.y * 0.531);
      let direction = vec3f(uv * 1.3 - 0.6, sin(position.x * 2.3 + position.y * 1.7));
      ${body}
    }`;
  const { resources } = prepare(inEachLanguage(source).tree).interfaceOf();
  const bindings = resources.map((resource) => ({
    group: 0,
    binding: resource.binding,
    ...(resource.kind === "texture" ? textureFor(resource) : { sampler }),
  }));
  const theirs = await drawOnDawn(dawn, source, resources[0], bindings);
  const { invocations } = runEverywhere(source, {
    bindings,
    invocations: PIXELS.map(([x, y]) => ({ position: [x + 0.5, y + 0.5, 0, 1] })),
  });
  expect(theirs.some((value) => value !== 0)).toBe(true);
  const differences = PIXELS.flatMap(([x, y], i) =>
    [0, 1, 2, 3].map((c) => Math.abs((invocations[i].outputs[0]?.[c] ?? 0) - theirs[(y * SIDE + x) * 4 + c])),
  );
  return Math.max(...differences);
}

const ROUNDING = 1e-4;
/** Vulkan lets a GPU estimate the level of detail, which here moves up to this share from one level to the next. */
const ESTIMATED_LEVEL = 0.05;

test.each(["dpdxFine", "dpdyFine", "fwidthFine"])("%s", async (name) => {
  expect(await difference("", `return ${name}(vec4f(uv.x * uv.y, uv.y * uv.y, uvw.z, direction.z));`)).toBeLessThan(
    ROUNDING,
  );
});

// A GPU may use either row or column of the quad for these, so the function is one for which both give the same.
test.each(["dpdx", "dpdy", "fwidth"].flatMap((name) => [name, `${name}Coarse`]))("%s", async (name) => {
  expect(await difference("", `return ${name}(vec4f(uv * uv + uv.yx * 3, uvw.z, uv.x * uv.x * uv.x));`)).toBeLessThan(
    ROUNDING,
  );
});

test("a discarded fragment still serves its quad", async () => {
  const body = "if (p.x + p.y * 3) % 5 == 0 { discard; } return vec4f(dpdxFine(uv * uv.y), dpdyFine(uv * uv.x));";
  expect(await difference("", body)).toBeLessThan(ROUNDING);
});

const LINEAR = { magFilter: "linear", minFilter: "linear", mipmapFilter: "linear" };
const wrapping = (addressModeU, addressModeV, addressModeW) => ({ addressModeU, addressModeV, addressModeW });
const SAMPLERS = [
  {},
  LINEAR,
  { ...wrapping("repeat", "mirror-repeat", "repeat"), minFilter: "linear" },
  { ...wrapping("mirror-repeat", "repeat", "mirror-repeat"), ...LINEAR, lodMinClamp: 0.25, lodMaxClamp: 1.5 },
];

const lookUp = (type, call, sampler) =>
  difference(
    `@group(0) @binding(0) var t: texture_${type}; @group(0) @binding(1) var s: ${sampler?.compare ? "sampler_comparison" : "sampler"};`,
    `let level = f32(p.x % 7) * 0.43 - 0.2; return vec4f(${call});`,
    sampler,
  );

describe.each(SAMPLERS)("with the sampler %j", (sampler) => {
  test.each([
    ["1d<f32>", "textureSample(t, s, uv.x)"],
    ["2d<f32>", "textureSampleLevel(t, s, uv, level)"],
    ["2d<f32>", "textureSampleLevel(t, s, uv, level, vec2(-3, 2))"],
    ["2d<f32>", "textureSampleBaseClampToEdge(t, s, uv)"],
    ["2d<f32>", "textureGather(2, t, s, uv, vec2(1, -2))"],
    ["2d_array<f32>", "textureSampleLevel(t, s, uv, p.y % 5 - 1, level)"],
    ["2d_array<f32>", "textureGather(1, t, s, uv, p.y % 3)"],
    ["3d<f32>", "textureSampleLevel(t, s, uvw, level, vec3(1, 0, -1))"],
    ["cube<f32>", "textureSampleLevel(t, s, direction, level)"],
    ["cube<f32>", "textureGather(0, t, s, direction)"],
    ["cube_array<f32>", "textureSampleLevel(t, s, direction, p.x % 2, level)"],
  ])("%s: %s", async (type, call) => {
    expect(await lookUp(type, call, sampler)).toBeLessThan(ROUNDING);
  });

  test.each([
    ["2d<f32>", "textureSample(t, s, uv)"],
    ["2d<f32>", "textureSample(t, s, uv * 0.25, vec2(1, 1))"],
    ["2d<f32>", "textureSampleBias(t, s, uv, 0.75)"],
    ["2d<f32>", "textureSampleGrad(t, s, uv, vec2(0.1, 0.15), vec2(0.02, -0.1))"],
    ["2d_array<f32>", "textureSample(t, s, uv.yx, 1)"],
    ["3d<f32>", "textureSample(t, s, uvw * 2)"],
    ["cube<f32>", "textureSampleGrad(t, s, vec3f(uv * 0.1, -1), vec3(0.5, 0, 0), vec3(0, 0.3, 0))"],
  ])("%s: %s", async (type, call) => {
    expect(await lookUp(type, call, sampler)).toBeLessThan(sampler.mipmapFilter ? ESTIMATED_LEVEL : ROUNDING);
  });
});

describe.each([{ compare: "less" }, { ...LINEAR, compare: "greater-equal" }])("with the sampler %j", (sampler) => {
  test.each([
    ["depth_2d", "textureSampleCompare(t, s, uv * 0.25, 0.41)"],
    ["depth_2d", "textureGatherCompare(t, s, uv, 0.41, vec2(1, 0))"],
    ["depth_2d_array", "textureSampleCompareLevel(t, s, uv, p.x % 3, 0.41)"],
    ["depth_cube", "textureSampleCompareLevel(t, s, direction, 0.41)"],
  ])("%s: %s", async (type, call) => {
    expect(await lookUp(type, call, sampler)).toBeLessThan(ROUNDING);
  });
});

test.each([
  ["1d<i32>", "textureLoad(t, p.x % 8, 0)"],
  ["2d<f32>", "textureLoad(t, p % vec2(4, 2), p.y % 3)"],
  ["2d_array<u32>", "textureLoad(t, p % 4, p.y % 3, 1)"],
  ["3d<f32>", "textureLoad(t, vec3(p % 4, p.x / 8), 1)"],
  ["depth_2d", "textureLoad(t, p % 4, 1)"],
  ["3d<f32>", "vec3f(textureDimensions(t, p.x % 3)), f32(textureNumLevels(t))"],
  ["cube_array<f32>", "vec2f(textureDimensions(t, 1)), f32(textureNumLayers(t)), 0"],
])("%s: %s", async (type, call) => {
  expect(await lookUp(type, call)).toBeLessThan(ROUNDING);
});

test("subgroup operations, in and out of branches and loops", async () => {
  const source = computing(
    `let v = i * 7u % 11u + 1u;
    var sum = subgroupExclusiveAdd(v) + 3u * subgroupMax(v) + 5u * subgroupXor(v) + 7u * quadSwapY(v) + subgroupShuffleXor(v, 3u);
    if v % 3u == 0u { sum += subgroupBallot(v > 4u).x * 11u + subgroupBroadcastFirst(v); } else { sum ^= subgroupInclusiveMul(v); }
    for (var k = 0u; k < v % 4u; k++) { if (v + k) % 3u == 0u { continue; } sum = sum * 3u + subgroupAdd(k + v); }
    out[i] = sum + u32(subgroupElect());
    out[32] = subgroupAdd(1u);`,
    "enable subgroups; diagnostic(off, subgroup_uniformity);",
    32,
  );
  const buffers = [{ group: 0, binding: 0, usage: "storage", data: new Uint8Array(33 * 4) }];
  const [bytes] = await dawn.run({ source, entryPoint: "main", workgroups: [1, 1, 1], buffers });
  const theirs = [...new Uint32Array(bytes.buffer)];
  expect(wordsOf(runEverywhere(source, withWords(33, { subgroupSize: theirs[32] })))).toEqual(theirs);
});
