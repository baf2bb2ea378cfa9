/** Pairs of GLSL shaders that Vulkan takes together. Linked, each must draw on Dawn what it would on Vulkan. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check, compile, reflect } from "nanoshade";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { globals } from "webgpu";
import { Dawn } from "../support/dawn.ts";
import { oraclePath } from "../support/oracles.ts";

const { GPUBufferUsage: BufferUsage, GPUTextureUsage: TextureUsage, GPUMapMode: MapMode } = globals;

const folder = mkdtempSync(join(tmpdir(), "nanoshade-linking-"));
let dawn: Dawn;

beforeAll(async () => {
  dawn = await Dawn.open("lavapipe");
});

afterAll(() => {
  dawn.close();
  rmSync(folder, { recursive: true });
});

function glslang(stage: string, declarations: string, body: string): Uint8Array {
  const path = join(folder, `shader.${stage}`);
  const extension = "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : enable";
  writeFileSync(path, `#version 450\n${extension}\n${declarations}\nvoid main() { ${body} }`);
  execFileSync(oraclePath("bin/glslang"), ["-V", path, "-o", `${path}.spv`], { stdio: "pipe" });
  return readFileSync(`${path}.spv`);
}

/** One triangle covers the pixel. `i` is 0, 1 or 2, and interpolates to 0.75, or to 0.5 in perspective. */
const COVER = `float i = gl_VertexIndex;
  gl_Position = vec4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1) * (i == 0 ? 1 : 2);`;

const stagesOf = ({ vertex, fragment }) => ({
  vertex: glslang("vert", vertex[0], `${COVER} ${vertex[1]}`),
  fragment: glslang("frag", `layout(location=0) out vec4 o; ${fragment[0]}`, fragment[1]),
});

/** Holds the floats 1, 2, 3 and so on. */
function countingBuffer(): GPUBufferBinding {
  const usage = BufferUsage.UNIFORM | BufferUsage.STORAGE | BufferUsage.COPY_DST;
  const buffer = dawn.device.createBuffer({ size: 256, usage });
  dawn.device.queue.writeBuffer(
    buffer,
    0,
    Float32Array.from({ length: 64 }, (_, i) => i + 1),
  );
  return { buffer };
}

/** It is 4 by 2 texels, and each is 1. */
function whiteTexture(format: "depth16unorm" | "rg8unorm"): GPUTextureView {
  const texture = dawn.device.createTexture({
    size: [4, 2],
    format,
    usage: TextureUsage.TEXTURE_BINDING | TextureUsage.COPY_DST,
  });
  dawn.device.queue.writeTexture({ texture }, new Uint8Array(16).fill(255), { bytesPerRow: 8 }, [4, 2]);
  return texture.createView();
}

/** What a host binds, knowing only the original bindings and the list of moves. */
function entriesFor(results, resources: Record<number, string>, copiesAliases: boolean): GPUBindGroupEntry[] {
  const make = {
    buffer: countingBuffer,
    depth: () => whiteTexture("depth16unorm"),
    color: () => whiteTexture("rg8unorm"),
    sampler: () => dawn.device.createSampler(),
    sampler_comparison: () => dawn.device.createSampler({ compare: "less" }),
  };
  const bound = new Map(Object.entries(resources).map(([binding, kind]) => [Number(binding), make[kind]()]));
  for (const { reason, type, from, to } of results.flatMap(({ bindings }) => bindings)) {
    const isSame = reason === "alias" && !copiesAliases;
    bound.set(to.binding, isSame ? bound.get(from.binding) : (make[type] ?? countingBuffer)());
  }
  const used = results.flatMap(({ output }) =>
    reflect(output).entryPoints.flatMap(({ bindGroups }) => bindGroups[0] ?? []),
  );
  return [...new Set(used.map(({ binding }) => binding))].map((binding) => ({ binding, resource: bound.get(binding) }));
}

async function draw(vertex, fragment, { resources = {}, constants, relax }): Promise<number[]> {
  const { device } = dawn;
  device.pushErrorScope("validation");
  const stateOf = ({ output, entryPoints }, stage) => ({
    module: device.createShaderModule({ code: output }),
    entryPoint: entryPoints?.[stage],
    constants,
  });
  const format = "rgba32float";
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: stateOf(vertex, "vertex"),
    fragment: { ...stateOf(fragment, "fragment"), targets: [{ format }] },
  });
  const target = device.createTexture({
    size: [1, 1],
    format,
    usage: TextureUsage.RENDER_ATTACHMENT | TextureUsage.COPY_SRC,
  });
  const buffer = device.createBuffer({ size: 16, usage: BufferUsage.COPY_DST | BufferUsage.MAP_READ });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline);
  const entries = entriesFor([vertex, fragment], resources, relax !== undefined);
  if (entries.length > 0)
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.draw(3);
  pass.end();
  encoder.copyTextureToBuffer({ texture: target }, { buffer }, [1, 1]);
  device.queue.submit([encoder.finish()]);
  const failure = await device.popErrorScope();
  if (failure) throw new Error(failure.message);
  await buffer.mapAsync(MapMode.READ);
  return [...new Float32Array(buffer.getMappedRange())].map((value) => Math.round(value * 1000) / 1000);
}

const OUT = "layout(location=0) out vec4 v;";
const IN = "layout(location=0) in vec4 v;";
const ITEMS = "layout(binding=0) buffer Items { vec4 items[]; };";
const LIGHTS =
  "struct Light { vec4 color; mat2 turn; }; layout(binding=0, row_major) uniform Lights { Light lights[2]; };";
const PACKED = (direction) =>
  `layout(location=0, component=0) ${direction} vec2 uv; layout(location=0, component=2) ${direction} vec2 lightUv;`;
const WRITTEN = {
  vertex: [`${OUT} ${ITEMS}`, "v = items[0];"],
  fragment: [`${IN} ${ITEMS}`, "items[1] = v; o = v;"],
  resources: { 0: "buffer" },
};

// biome-ignore format: a pair reads best with a stage to a line
const PAIRS = {
  "flat on the fragment side": {
    vertex: [OUT, "v = vec4(i + 1);"],
    fragment: ["layout(location=0) flat in vec4 v;", "o = v;"],
    pixel: [1, 1, 1, 1],
  },
  "each qualifier on one side": {
    vertex: ["layout(location=0) flat out float a; layout(location=1) out float b; layout(location=2) noperspective out float c; layout(location=3) centroid out float d;", "a = b = c = d = i;"],
    fragment: ["layout(location=0) in float a; layout(location=1) noperspective in float b; layout(location=2) centroid in float c; layout(location=3) sample in float d;", "o = vec4(a, b, c, d);"],
    pixel: [0.5, 0.75, 0.5, 0.5],
  },
  "a wider output": {
    vertex: [OUT, "v = vec4(1, 2, 3, 4);"],
    fragment: ["layout(location=0) in vec3 n;", "o = vec4(n, 9);"],
    pixel: [1, 2, 3, 9],
  },
  "a narrower output, whose missing part is not read": {
    vertex: ["layout(location=0) out vec2 n;", "n = vec2(1, 2);"],
    fragment: [IN, "o = vec4(v.yx, v.x, 9);"],
    pixel: [2, 1, 1, 9],
  },
  "wider outputs of f16 and of integers": {
    vertex: ["layout(location=0) out f16vec4 h; layout(location=1) out ivec2 n;", "h = f16vec4(1, 2, 3, 4); n = ivec2(7, 8);"],
    fragment: ["layout(location=0) flat in f16vec3 h; layout(location=1) flat in int n;", "o = vec4(h, n);"],
    pixel: [1, 2, 3, 7],
  },
  "packed components that are partly read": {
    vertex: [PACKED("out"), "uv = vec2(1); lightUv = vec2(2);"],
    fragment: [PACKED("in"), "o = vec4(uv, 0, 1);"],
    pixel: [1, 1, 0, 1],
    alone: true,
  },
  "packed members and arrays that are partly read": {
    vertex: ["out B { layout(location=0) vec2 a; layout(location=0, component=2) float b; } x; layout(location=1) out float c[2]; layout(location=1, component=1) out vec2 d[2];", "x.a = vec2(1, 2); x.b = 5; c = float[](3, 4); d[1] = vec2(6);"],
    fragment: ["in B { layout(location=0) vec2 a; layout(location=0, component=2) float b; } x; layout(location=1) in float c[2]; layout(location=1, component=1) in vec2 d[2]; layout(location=7, component=1) in float never[2];", "o = vec4(x.a, c[0], c[1]);"],
    pixel: [1, 2, 3, 4],
    alone: true,
  },
  "different packings": {
    vertex: [`${OUT} layout(location=1, component=1) out float p; layout(location=1, component=0) out float q;`, "v = vec4(1, 2, 3, 4); p = 5; q = 6;"],
    fragment: ["layout(location=0, component=1) in vec2 a; layout(location=1) in vec2 b;", "o = vec4(a, b);"],
    pixel: [2, 3, 6, 5],
  },
  "a block, a matrix and an array, split differently": {
    vertex: ["layout(location=0) out B { mat2 m; vec2 a[2]; } x;", "x.m = mat2(1, 2, 3, 4); x.a = vec2[](vec2(5, 6), vec2(i + 7, 8));"],
    fragment: ["struct S { vec2 p; vec2 q; }; layout(location=0) in vec2 first; layout(location=1) in S s; layout(location=3) flat in float last;", "o = vec4(first.y, s.p.x, s.q.y, last);"],
    pixel: [2, 3, 6, 7],
  },
  "an output that is never written, and inputs that are never read": {
    vertex: [`${OUT} layout(location=3) out ivec2 other;`, ""],
    fragment: [`${IN} layout(location=1) in vec2 unread; layout(location=2) sample in vec2 perSample; layout(location=3) sample in float mistyped;`, "o = v + 1;"],
    pixel: [1, 1, 1, 1],
  },
  "locations that WebGPU lacks": {
    vertex: ["layout(location=31) out vec2 a; layout(location=20) out vec2 b; layout(location=0) out vec4 unread;", "a = vec2(1, 2); b = vec2(3, 4); unread = vec4(5);"],
    fragment: ["layout(location=31) in vec2 a; layout(location=20) in vec2 b;", "o = vec4(a, b);"],
    pixel: [1, 2, 3, 4],
  },
  "the size of a shadow map in the vertex stage": {
    vertex: [`${OUT} layout(binding=0) uniform texture2D map; layout(binding=1) uniform sampler s;`, "v = vec4(textureSize(sampler2D(map, s), 0), 0, 0);"],
    fragment: [`${IN} layout(binding=0) uniform texture2D map; layout(binding=2) uniform samplerShadow cmp;`, "o = vec4(v.xy, texture(sampler2DShadow(map, cmp), vec3(0.5)), 9);"],
    resources: { 0: "depth", 1: "sampler", 2: "sampler_comparison" },
    pixel: [4, 2, 1, 9],
    moves: [],
  },
  "a combined sampler that compares in the vertex stage only": {
    vertex: [`${OUT} layout(binding=0) uniform sampler2DShadow map;`, "v = vec4(textureLod(map, vec3(0.5), 0));"],
    fragment: [`${IN} layout(binding=0) uniform sampler2D map;`, "o = vec4(v.x, texelFetch(map, ivec2(0), 0).x, textureSize(map, 0));"],
    resources: { 0: "depth" },
    pixel: [1, 1, 4, 2],
    moves: ["sampler_comparison 500"],
  },
  "a shadow map whose size a function gives": {
    vertex: [`${OUT} layout(binding=0) uniform sampler2D map; vec2 size(sampler2D t) { return textureSize(t, 0); }`, "v = size(map).xyxy;"],
    fragment: [`${IN} layout(binding=0) uniform sampler2DShadow map;`, "o = v + texture(map, vec3(0.5));"],
    resources: { 0: "depth" },
    pixel: [5, 3, 5, 3],
  },
  "a combined sampler in both stages, where the other stage has its usual binding": {
    vertex: [`${OUT} layout(binding=0) uniform sampler2D t; layout(binding=500) uniform U { vec4 u; };`, "v = u + textureLod(t, vec2(0), 0);"],
    fragment: [`${IN} layout(binding=0) uniform sampler2D t;`, "o = v + texture(t, vec2(0));"],
    resources: { 0: "color", 500: "buffer" },
    pixel: [3, 4, 3, 6],
    moves: ["sampler 501"],
  },
  "a buffer that both stages only read": {
    vertex: [`${OUT} ${ITEMS}`, "v = items[0];"],
    fragment: [`${IN} ${ITEMS}`, "o = v + items[1];"],
    resources: { 0: "buffer" },
    pixel: [6, 8, 10, 12],
    moves: [],
  },
  "a buffer of different types, which one stage declares read-only": {
    vertex: [`${OUT} layout(binding=0) readonly buffer Items { vec4 first; };`, "v = first;"],
    fragment: [`${IN} layout(binding=0) buffer Items { float all[]; };`, "o = v + all[9];"],
    resources: { 0: "buffer" },
    pixel: [11, 12, 13, 14],
    moves: [],
  },
  "atomics in a buffer that the vertex stage declares and does not use": {
    vertex: ["layout(binding=0) buffer Count { uint n; };", ""],
    fragment: ["layout(binding=0) buffer Count { uint n; };", "o = vec4(uintBitsToFloat(atomicOr(n, 0)));"],
    resources: { 0: "buffer" },
    pixel: [1, 1, 1, 1],
  },
  "a written buffer, of which the vertex stage may read a copy": { ...WRITTEN, relax: ["aliasing"], pixel: [1, 2, 3, 4], moves: ["storage 500"] },
  "a uniform block, and a prefix of it": {
    vertex: [`${OUT} layout(binding=0) uniform U { vec4 a; } u;`, "v = u.a;"],
    fragment: [`${IN} layout(binding=0) uniform U { vec4 a; vec4 b; } u;`, "o = v + u.b;"],
    resources: { 0: "buffer" },
    pixel: [6, 8, 10, 12],
  },
  "one block of structures, which are loaded whole": {
    vertex: [`${OUT} ${LIGHTS} vec4 f(Light l) { return l.color; }`, "v = f(lights[0]);"],
    fragment: [`${IN} ${LIGHTS} vec4 f(Light l) { return l.turn[0].xyxy; }`, "o = v + f(lights[1]);"],
    resources: { 0: "buffer" },
    pixel: [18, 23, 20, 25],
  },
  "push constants, of which only one part suits a uniform buffer": {
    vertex: [`${OUT} layout(push_constant) uniform P { vec4 a; } p;`, "v = p.a;"],
    fragment: [`${IN} layout(push_constant) uniform P { layout(offset=16) float b[3]; } p;`, "o = v + p.b[2];"],
    pixel: [8, 9, 10, 11],
    moves: ["read-only-storage 999"],
  },
  "push constants, where the other stage has their usual binding": {
    vertex: [`${OUT} layout(push_constant) uniform P { layout(offset=32) vec4 a; } p;`, "v = p.a;"],
    fragment: [`${IN} layout(binding=999) readonly buffer B { vec4 b; };`, "o = v + b;"],
    resources: { 999: "buffer" },
    pixel: [10, 12, 14, 16],
    moves: ["uniform 998"],
  },
  "a specialization constant in both stages, and names that clash": {
    vertex: [`${OUT} layout(constant_id=3) const int k = 1; layout(constant_id=4) const int n = 2; float g = 10;`, "v = vec4(k, n, g, 0);"],
    fragment: [`${IN} layout(constant_id=3) const int n = 1; layout(constant_id=5) const int k = 3; float g = 20; float vertexMain() { return n * 2 + k; }`, "o = v + vec4(0, 0, g, vertexMain());"],
    constants: { 3: 7, 5: 100 },
    pixel: [7, 2, 30, 114],
  },
};

describe.each(Object.entries(PAIRS))("%s", (_, pair) => {
  const { relax, pixel, moves, alone } = pair;
  let stages: ReturnType<typeof stagesOf>;
  beforeAll(() => {
    stages = stagesOf(pair);
  });

  test.each([{}, { optimize: true, minify: true }])("draws as one module, with %j", async (options) => {
    const linked = compile(stages, { to: "wgsl", relax, ...options });
    expect(await draw(linked, linked, pair)).toEqual(pixel);
    if (moves) expect(linked.bindings.map(({ type, to }) => `${type} ${to.binding}`)).toEqual(moves);
  });

  test("draws as a module for each stage", async () => {
    const [vertex, fragment] = ["vertex", "fragment"].map((stage) =>
      alone ? compile(stages[stage], { to: "wgsl" }) : compile(stages, { to: "wgsl", relax, onlyStage: stage }),
    );
    expect(await draw(vertex, fragment, pair)).toEqual(pixel);
  });

  test.each([false, true])("is valid as one SPIR-V module, with optimize %s, and still draws", async (optimize) => {
    const { output } = compile(stages, { to: "spirv", optimize });
    execFileSync(oraclePath("bin/spirv-val"), ["--target-env", "vulkan1.1", "-"], { input: output });
    const linked = compile({ vertex: output, fragment: output }, { to: "wgsl", relax });
    expect(await draw(linked, linked, pair)).toEqual(pixel);
  });
});

test("WebGPU will not draw with one buffer that the vertex stage reads and the fragment stage writes", async () => {
  const stages = stagesOf(WRITTEN);
  expect(check(stages)).toMatchObject([{ code: "inexpressible", message: expect.stringContaining('"aliasing"') }]);
  const linked = compile(stages, { to: "wgsl", relax: true });
  await expect(draw(linked, linked, WRITTEN)).rejects.toThrow("same synchronization scope");
});
