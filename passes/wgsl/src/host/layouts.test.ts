import { reflect } from "nanoshade";
import { pipelineLayout, vertexBufferLayouts } from "nanoshade/host";
import { expect, test } from "vitest";

const using = (declaration, statement = "_ = a;") =>
  reflect(`@group(0) @binding(0) ${declaration}; @group(1) @binding(0) var s: sampler;
    @fragment fn main() { ${statement} }`).entryPoints[0];

test("a binding is visible to each stage that uses it, and to no other", () => {
  const { entryPoints } = reflect(`
    @group(0) @binding(3) var<uniform> both: vec4f;
    @group(0) @binding(1) var<uniform> late: f32;
    @group(2) @binding(0) var<storage, read_write> written: f32;
    var<immediate> few: vec2f;
    @vertex fn vs() -> @builtin(position) vec4f { return both; }
    @fragment fn fs() { written = both.x + late + few.x; }
    @compute @workgroup_size(1) fn other() { _ = both; }`);
  const { bindGroups, immediateSize } = pipelineLayout(entryPoints.slice(0, 2));
  expect(
    bindGroups.map((entries) => entries.map(({ binding, visibility }) => [binding, visibility]).join(" ")),
  ).toEqual(["1,2 3,3", "", "0,2"]);
  expect(immediateSize).toBe(8);
});

test.each([
  [["var<uniform> a: f32"], ["var<uniform> a: vec4f"], { buffer: { minBindingSize: 16 } }],
  [
    ["var a: texture_2d<f32>"],
    ["var a: texture_2d<f32>", "_ = textureSample(a, s, vec2f());"],
    { texture: { sampleType: "float" } },
  ],
  [
    ["var a: texture_storage_2d<r32float, write>"],
    ["var a: texture_storage_2d<r32float, read_write>"],
    { storageTexture: { access: "read-write" } },
  ],
  [["var a: texture_external"], ["var a: texture_external"], { externalTexture: {} }],
])("%j and %j share an entry", (one, other, entry) => {
  const pair = [using(...one), using(...other)];
  expect(pipelineLayout(pair).bindGroups[0]).toMatchObject([entry]);
  expect(pipelineLayout(pair.toReversed())).toEqual(pipelineLayout(pair));
});

test("a sampler does not filter if any use forbids it", () => {
  const pair = ["texture_2d<f32>", "texture_depth_2d"].map((type) =>
    using(`var a: ${type}`, "_ = textureSample(a, s, vec2f());"),
  );
  pair[1].bindGroups[0].length = 0;
  expect(pipelineLayout(pair).bindGroups[1]).toMatchObject([{ sampler: { type: "non-filtering" } }]);
});

test.each([
  ["var<uniform> a: f32", "var<storage> a: f32"],
  ["var a: texture_2d<f32>", "var a: texture_2d<u32>"],
  ["var a: texture_2d<f32>", "var a: texture_3d<f32>"],
  ["var a: texture_2d<u32>", "var a: texture_multisampled_2d<u32>"],
  ["var a: sampler", "var a: sampler_comparison"],
  ["var a: texture_storage_2d<r32float, write>", "var a: texture_storage_2d<r32uint, write>"],
  ["var a: texture_external", "var a: sampler"],
])("%s and %s cannot", (one, other) => {
  expect(() => pipelineLayout([using(one), using(other)])).toThrow("different things at group 0, binding 0");
});

const { entryPoints } = reflect(`enable f16;
  struct Vertex { @location(2) id: u32, @location(0) at: vec3f, @builtin(vertex_index) index: u32 }
  @vertex fn vs(v: Vertex, @location(1) tint: vec3h, @location(3) cell: vec2i) -> @builtin(position) vec4f { return vec4f(); }
  @vertex fn shadow(@location(0) at: vec3f) -> @builtin(position) vec4f { return vec4f(); }
  @fragment fn fs(@location(7) other: f32) {}`);

const described = (...args) =>
  vertexBufferLayouts(...args).map(
    ({ arrayStride, stepMode, attributes }) =>
      `${arrayStride} ${stepMode}: ${attributes.map((each) => Object.values(each).join(" ")).join(", ")}`,
  );

test("one buffer packs the inputs of every vertex stage by location", () => {
  expect(described(entryPoints)).toEqual(["32 vertex: 0 0 float32x3, 1 12 float16x4, 2 20 uint32, 3 24 sint32x2"]);
  expect(described(entryPoints.slice(2))).toEqual([]);
});

test("buffers can be split, narrowed, or laid out as a structure", () => {
  const buffers = [
    { struct: { size: 32, offsets: { unused: 0, at: 16 } } },
    {
      attributes: ["id", "cell", "tint"],
      formats: { id: "uint8", cell: "sint8x2", tint: "unorm10-10-10-2" },
      stepMode: "instance",
    },
  ];
  expect(described(entryPoints, buffers)).toEqual([
    "32 vertex: 0 16 float32x3",
    "8 instance: 2 0 uint8, 3 2 sint8x2, 1 4 unorm10-10-10-2",
  ]);
});

test.each([
  [[{ attributes: ["at"] }], "no vertex buffer feeds tint, id, cell"],
  [[{ attributes: ["pos"] }], "'pos' is not an input that still needs a buffer: at, tint, id, cell"],
  [[{ attributes: ["at", "at"] }], "'at' is not an input that still needs"],
  [[{ attributes: ["id"], formats: { id: "unorm8" } }], "needs a uint format"],
  [[{ attributes: ["at"], formats: { at: "unorm8x3" } }], "and not unorm8x3"],
  [[{ attributes: ["at"], stepmode: "instance" }], "'stepmode' is not a field"],
  [[{ struct: { size: 8, offsets: { at: 0 } } }], "must hold its formats"],
  [[{}], "needs 'attributes' or 'struct'"],
])("%j is refused", (buffers, message) => {
  expect(() => vertexBufferLayouts(entryPoints, buffers)).toThrow(message);
});

test("stages that disagree about an input, and what is no list of entry points, are refused", () => {
  const other = reflect("@vertex fn v(@location(0) at: u32) -> @builtin(position) vec4f { return vec4f(); }");
  expect(() => vertexBufferLayouts([...entryPoints, ...other.entryPoints])).toThrow("differs from 'at'");
  expect(() => pipelineLayout([undefined])).toThrow("needs a list of entry points");
  expect(() => vertexBufferLayouts(entryPoints[0])).toThrow("needs a list of entry points");
});
