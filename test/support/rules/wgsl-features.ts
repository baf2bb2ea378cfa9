/** Valid WGSL with the features that generated programs have seldom or never, each in all its forms. */
import { rules } from "./notation.ts";

const OUT = "@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;";
const MAIN = "@compute @workgroup_size(1) fn main()";

export const FEATURE_RULES = rules(
  { n: "2¦3¦4" },
  `
  none :: ${OUT} struct Tail { a: u32, b: vec2u, c: array<u32> } override n = 8u; var<workgroup> b: buffer<⟦32¦4 * (n % 8 + 8)⟧>; @group(0) @binding(1) var<storage, read_write> s: buffer<64>;
  fn write(p: ptr<workgroup, buffer⟦¦<16>⟧>, a: u32) { *bufferView<vec2u>(p, 8) = vec2(a, bufferLength(p)); }
  ${MAIN} { write(&b, out[1]); out[0] = ⟦bufferLength(&b)¦bufferView<Tail>(&b, 0).b.y¦bufferView<array<vec2u>>(&s, 8)[out[2]].x¦arrayLength(bufferArrayView<array<u32>>(&s, 4, 24))¦arrayLength(&bufferView<Tail>(&s, 8).c)¦workgroupUniformLoad(bufferView<vec2u>(&b, 8)).x⟧; _ = bufferView<u32>(&s, 0); }

  none :: ${OUT} const width = 2; override n = 2u; override m: u32; @id(3) override derived = ⟦n % 3¦max(n, 3) / 2¦clamp(m, 1, 4)¦u32(n > 1 && m > 1)¦u32(i32(m) % 3)¦n << (m & 3)¦select(n, m, n < m)⟧; var<private> start = vec2(derived, m).yx;
  var<workgroup> list: array<u32, ⟦n % 4 + 1¦max(n % 4, 1)¦clamp(m, 1, 4)¦u32(i32(m % 3) + 1)¦width⟧>; @compute @workgroup_size(⟦1¦width¦n % 2 + 1⟧) fn main(@builtin(local_invocation_index) lane: u32) { if lane == 0 { list[m & 0] = start.y; out[0] = list[out[2]]; out[1] = start.x; } }

  none :: enable clip_distances; struct Out { @builtin(position) ⟦¦@invariant⟧ at: vec4f, @location(2) ⟦¦@interpolate(linear)¦@interpolate(perspective, centroid)¦@interpolate(linear, sample)¦@interpolate(flat)⟧ a: vec$N<f32>, ⟦¦@builtin(clip_distances) b: array<f32, 2>⟧ }
  @vertex fn main(@location(1) a: vec$N<f32>, @builtin(instance_index) n: u32) -> Out { var out: Out; out.a = a; loop { for (var i = 0; i < 2; i++) { if a[i] > 0 { return out; } out.at.x += f32(n); } break; } out.at.w = 1; return out; }

  none :: enable dual_source_blending, primitive_index; struct Out { ⟦@location(1) a: f32¦@location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32¦@builtin(frag_depth) a: f32¦@builtin(frag_depth, less) a: f32¦@builtin(frag_depth, greater) a: f32¦@location(0) a: f32, @builtin(sample_mask) b: u32⟧ }
  @fragment fn main(⟦@location(0) a: f32¦@location(0) @interpolate(linear, centroid) a: f32¦@location(3) @interpolate(perspective, sample) a: f32¦@location(0) @interpolate(flat) a: i32¦@builtin(primitive_index) a: u32¦@builtin(sample_index) a: u32¦@builtin(sample_mask) a: u32¦@builtin(front_facing) a: bool⟧) -> Out { var out: Out; out.a = f32(a); return out; }

  none :: enable f16, subgroups; struct Pair { a: u32, b: u32 } struct Open { a: array<u32> } struct Padded { @size(16) a: u32 } @group(0) @binding(4) var<uniform> padded: Padded; @group(0) @binding(3) var<storage> idle: Open; ${OUT} @group(0) @binding(1) var picture: ⟦texture_1d<f32>¦texture_cube_array<f32>¦texture_storage_1d<rg32uint, write>¦texture_storage_2d_array<r8unorm, read>¦texture_depth_multisampled_2d⟧; @group(0) @binding(2) var canvas: texture_storage_2d<r32uint, read_write>; var<workgroup> total: atomic<u32>; var<private> grid = array(array(1u, 2), array(3, 4));
  fn grids() -> array<array<u32, 2>, 2> { grid[0][1]++; return grid; } ${MAIN} { out[7] = u32(any(textureDimensions(picture) > textureDimensions(picture) / 2)); atomicAdd(&total, 2); out[0] = ⟦workgroupUniformLoad(&total)¦u32(mat2x2h(mat2x2f(1, 2, f32(out[1] & 7), 4))[1].x)¦bitcast<u32>(padded.a)¦grids()[out[1]][out[2]]⟧; ⟦¦textureStore(canvas, vec2(0), vec4(out[0])); textureBarrier(); out[1] = textureLoad(canvas, vec2(0)).x;¦_ = &idle;¦var pair = Pair(out[1], 2); pair.a += u32(subgroupElect()); out[1] = pair.a + pair.b;¦storageBarrier(); out[1] = out[0];⟧ }
  `,
);
