/** Shaders just within and just past each of WebGPU's default limits, and stages that do and do not match. */

const repeated = (count: number, text: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => text(i)).join(" ");
const compute = (size: string, declarations = "", body = ""): string =>
  `${declarations} @compute @workgroup_size(${size}) fn main() { ${body} }`;
const bound = (count: number, declaration: string, use = "r"): string =>
  compute(
    "1",
    repeated(count, (i) => `@group(0) @binding(${i}) ${declaration.replace("NAME", `r${i}`)};`),
    repeated(count, (i) => `_ = ${use}${i};`),
  );

const memory = (count: number): string =>
  compute(
    "1",
    `override n = ${count}; var<workgroup> a: array<vec4f, n>; var<workgroup> b: u32; var<workgroup> unused: u32;`,
    "a[0].x = f32(b);",
  );

const render = (outputs: string, inputs: string, directive = ""): string => `${directive}
  struct Out { @builtin(position) at: vec4f, ${outputs} }
  @vertex fn v() -> Out { return Out(); }
  @fragment fn f(${inputs}) -> @location(0) vec4f { return vec4f(); }`;
const locations = (count: number): string => repeated(count, (i) => `@location(${i}) v${i}: f32,`);
const sharing = (ofVertex: string, ofFragment: string): string => `
  @group(0) @binding(0) ${ofVertex}; @group(0) @binding(0) ${ofFragment};
  @vertex fn v() -> @builtin(position) vec4f { _ = a; return vec4f(); }
  @fragment fn f() -> @location(0) vec4f { _ = b; return vec4f(); }`;
const CLIPS = "@builtin(clip_distances) clips: array<f32, 5>,";

/** What the message must hold, a shader that is fine, and one that is not. */
export const PIPELINE_CASES: readonly (readonly [message: string, within: string, past: string])[] = [
  ["maxComputeInvocationsPerWorkgroup is 256", compute("16, 16"), compute("16, 17")],
  ["maxComputeWorkgroupSizeZ is 64", compute("1, 1, 64"), compute("1, 1, 65")],
  ["is 257 along x", compute("n", "override n = 256;"), compute("n + 1", "override n = 256;")],
  ["16400 bytes of workgroup memory", memory(1023), memory(1024)],
  ["9 storage buffers", bound(8, "var<storage> NAME: u32"), bound(9, "var<storage> NAME: u32")],
  ["13 uniform buffers", bound(12, "var<uniform> NAME: u32"), bound(13, "var<uniform> NAME: u32")],
  ["17 samplers", bound(16, "var NAME: sampler"), bound(17, "var NAME: sampler")],
  ["17 sampled textures", bound(16, "var NAME: texture_2d<f32>"), bound(17, "var NAME: texture_2d<f32>")],
  ["20 sampled textures", bound(4, "var NAME: texture_external"), bound(5, "var NAME: texture_external")],
  [
    "5 storage textures",
    bound(4, "var NAME: texture_storage_2d<r32uint, write>"),
    bound(5, "var NAME: texture_storage_2d<r32uint, write>"),
  ],
  [
    "maxBindGroups is 4",
    compute("1", "@group(3) @binding(0) var s: sampler;", "_ = s;"),
    compute("1", "@group(4) @binding(0) var s: sampler;", "_ = s;"),
  ],
  [
    "maxBindingsPerBindGroup is 1000",
    compute("1", "@group(0) @binding(999) var s: sampler;", "_ = s;"),
    compute("1", "@group(0) @binding(1000) var s: sampler;", "_ = s;"),
  ],
  ["needs 17 locations", render("@location(15) a: f32", ""), render("@location(16) a: f32", "")],
  [
    "with the clip distances",
    render(`${CLIPS} @location(13) a: f32`, "", "enable clip_distances;"),
    render(`${CLIPS} @location(14) a: f32`, "", "enable clip_distances;"),
  ],
  [
    "17 inputs beside its position",
    render(locations(16), `${locations(16)} @builtin(position) at: vec4f`),
    render(locations(16), `${locations(16)} @builtin(front_facing) front: bool`),
  ],
  [
    "'b' at @location(1) is not an output of 'v'",
    render("@location(0) a: f32", ""),
    render("@location(0) a: f32", "@location(1) b: f32"),
  ],
  [
    "is vec2<f32>, but 'v' gives vec3<f32>",
    render("@location(0) a: vec3f", "@location(0) b: vec3f"),
    render("@location(0) a: vec3f", "@location(0) b: vec2f"),
  ],
  [
    "has @interpolate(linear, center)",
    render("@location(0) a: f32", "@location(0) @interpolate(perspective, center) b: f32"),
    render("@location(0) a: f32", "@location(0) @interpolate(linear) b: f32"),
  ],
  [
    "has @interpolate(flat, either)",
    render("@location(0) @interpolate(flat) a: u32", "@location(0) @interpolate(flat, first) b: u32"),
    render("@location(0) @interpolate(flat) a: u32", "@location(0) @interpolate(flat, either) b: u32"),
  ],
  [
    "but 'v' uses a uniform buffer there",
    sharing("var<uniform> a: u32", "var<uniform> b: vec4f"),
    sharing("var<uniform> a: u32", "var<storage> b: u32"),
  ],
  [
    "but 'v' uses texture_2d<f32> there",
    sharing("var a: texture_2d<f32>", "var b: texture_2d<f32>"),
    sharing("var a: texture_2d<f32>", "var b: texture_2d<u32>"),
  ],
];
