import type { ResourceInfo } from "@nanoshade/wgsl";
import { expect, test } from "vitest";
import { cli } from "../../../test/support/terminal.ts";
import { reflect } from "./index.ts";

const RENDER = `const K = 1;
  struct Camera { view: mat3x3f, @align(32) planes: array<vec3f, 2> }
  struct Varyings { @builtin(position) position: vec4f, @location(K + 1) @interpolate(flat) id: u32 }
  @group(0) @binding(K + 1) var<uniform> camera: Camera;
  @group(2) @binding(1) var color: texture_2d_array<f32>;
  @group(2) @binding(0) var data: texture_2d<f32>;
  @group(2) @binding(2) var depth: texture_depth_2d;
  @group(2) @binding(3) var smooth_sampler: sampler;
  @group(2) @binding(4) var point_sampler: sampler;
  @group(3) @binding(0) var unused: texture_storage_3d<r32uint, read_write>;
  var<immediate> tint: vec3f;
  fn sample(t: texture_2d_array<f32>, s: sampler) -> vec4f { let same = t; return textureSample(same, s, vec2f(), 0); }
  @vertex fn vs(@location(0) at: vec3f) -> Varyings { return Varyings(vec4(camera.view * at, 1), 0); }
  @fragment fn fs(in: Varyings) -> @location(0) vec4f {
    _ = camera.planes[0] + tint;
    return sample(color, smooth_sampler) + textureLoad(data, vec2u(), 0) * textureSample(depth, point_sampler, vec2f());
  }`;

test("gives each entry point the layouts of what it uses, seeing through parameters and lets", () => {
  const [vs, fs] = reflect(RENDER).entryPoints;
  const camera = { binding: 2, buffer: { type: "uniform", minBindingSize: 96 } };
  expect(vs.bindGroups).toEqual([[{ ...camera, visibility: 1 }]]);
  const texture = (binding, sampleType, viewDimension) => ({
    binding,
    visibility: 2,
    texture: { sampleType, viewDimension, multisampled: false },
  });
  expect(fs.bindGroups).toEqual([
    [{ ...camera, visibility: 2 }],
    [],
    [
      texture(0, "unfilterable-float", "2d"),
      texture(1, "float", "2d-array"),
      texture(2, "depth", "2d"),
      { binding: 3, visibility: 2, sampler: { type: "filtering" } },
      { binding: 4, visibility: 2, sampler: { type: "non-filtering" } },
    ],
  ]);
  expect([vs.immediateSize, fs.immediateSize]).toEqual([0, 12]);
});

test("lists every resource, visible to all the stages that use it", () => {
  const { resources } = reflect(RENDER);
  expect(resources[0]).toMatchObject({ name: "camera", group: 0, layout: { visibility: 3 } });
  expect(resources.at(-1).layout).toEqual({
    binding: 0,
    visibility: 0,
    storageTexture: { access: "read-write", format: "r32uint", viewDimension: "3d" },
  });
});

test("gives inputs, outputs and the layout of structures", () => {
  const { entryPoints, structs } = reflect(RENDER);
  expect(entryPoints[0].inputs).toMatchObject([{ name: "at", location: 0, type: { name: "vec3<f32>" } }]);
  expect(entryPoints[0].outputs).toMatchObject([
    { builtin: "position" },
    { name: "id", location: 2, interpolation: "flat" },
  ]);
  expect(structs[0]).toMatchObject({
    name: "Camera",
    size: 96,
    align: 32,
    members: [
      { offset: 0, type: { stride: 16, size: 48 } },
      { offset: 64, type: { count: 2, stride: 16, element: { size: 12 } } },
    ],
  });
});

test("works out what it can from overrides", () => {
  const source =
    "override x: u32; @id(9) override y = 2u; override z = x * y; override spare = 1 / (y - 2); @compute @workgroup_size(y, z) fn main() {}";
  const { entryPoints, overrides } = reflect(source);
  expect(entryPoints[0]).toMatchObject({ workgroupSize: [2, null, 1], overrides: ["x", "9", "z"] });
  expect(overrides.map(({ key, required, value }) => [key, required, value])).toEqual([
    ["x", true, undefined],
    ["9", false, 2],
    ["z", false, undefined],
    ["spare", false, undefined],
  ]);
  expect(reflect(source, { constants: { x: 3 } }).entryPoints[0].workgroupSize).toEqual([2, 6, 1]);
  expect(reflect(source, { constants: { x: 0 } }).entryPoints[0].workgroupSize).toEqual([2, null, 1]);
});

test("the command prints the same as JSON", async () => {
  expect(JSON.parse((await cli(["reflect", "-"], RENDER)).stdout)).toEqual(reflect(RENDER));
  expect(await cli(["reflect", "-"], "const x = y;")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("<stdin>:1:11"),
  });
});

const sizesOf = (resources: readonly ResourceInfo[]) => resources.map(({ layout }) => layout.buffer?.minBindingSize);

test("a buffer of any size must hold the type that it is viewed as", () => {
  const source = `@group(0) @binding(0) var<storage, read_write> b: buffer;
    @compute @workgroup_size(1) fn main() { let p = bufferView<array<vec4f, 4>>(&b, 0); p[3].x = 1; }`;
  expect(sizesOf(reflect(source).entryPoints[0].resources)).toEqual([64]);
});

test("each entry point needs its own largest view, through lets and calls, whatever the offsets", () => {
  const { entryPoints, resources } = reflect(`struct Open { head: vec4f, tail: array<vec2f> }
    @group(0) @binding(0) var<storage> a: buffer;
    @group(0) @binding(1) var<storage> b: buffer;
    @group(0) @binding(2) var<storage> sized: buffer<256>;
    fn inner(p: ptr<storage, buffer>) { let q = p; _ = bufferArrayView<Open>(q, 32, 48).head; }
    fn outer(unviewed: ptr<storage, buffer>, p: ptr<storage, buffer>) { inner(p); _ = bufferLength(unviewed); }
    fn direct() { _ = *bufferView<mat4x4f>(&a, 64); }
    fn unused() { _ = *bufferView<array<u32, 1000>>(&b, 0); }
    @fragment fn first() { outer(&a, &b); inner(&sized); }
    @fragment fn second() { direct(); _ = *bufferView<u32>(&a, 400); _ = bufferView<array<vec3f>>(&b, 0)[9]; }`);
  expect(entryPoints.map((entry) => sizesOf(entry.resources))).toEqual([
    [0, 24, 256],
    [64, 16],
  ]);
  expect(sizesOf(resources)).toEqual([64, 24, 256]);
});
