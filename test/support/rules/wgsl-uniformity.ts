/** WGSL's uniformity rules: a source, a way for its value to travel, and a way for it to govern a collective call. */
import { lacking, rules } from "./notation.ts";

const MODULE = `enable subgroups; struct Pair { a: u32, b: u32 } override o = 1u; var<private> own: u32; var<workgroup> common_word: u32; var<workgroup> counter: atomic<u32>;
  @group(0) @binding(0) var<uniform> u: u32; @group(0) @binding(1) var<storage> r: array<u32>; @group(0) @binding(2) var<storage, read_write> rw: array<u32>;
  @group(0) @binding(3) var still: texture_storage_2d<r32uint, read>; @group(0) @binding(4) var moving: texture_storage_2d<r32uint, read_write>;
  fn first(a: u32, b: u32) -> u32 { return a; } fn put(p: ptr<function, u32>, a: u32) { *p = a; } fn take(p: ptr<function, u32>) -> u32 { return *p; }
  fn putIf(p: ptr<function, u32>, a: u32) { if a > 0 { *p = 1; return; } } fn sign_of(a: u32) -> u32 { if a > 0 { return 1; } return 0; }
  fn mine() -> u32 { return own; } fn putMine(p: ptr<function, u32>) { *p = own; } fn sync() -> bool { workgroupBarrier(); return true; }
  fn syncIf(b: u32, a: u32) { if a > 0 { _ = sync(); } } fn syncAt(p: ptr<function, u32>) { syncIf(0, *p); }`;

const MAIN = `${MODULE} @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(subgroup_id) wave: u32, @builtin(subgroup_size) width: u32) { var y = 0u;`;

/** Each makes `y` depend on `x`. */
const WAYS = `y = x;¦y += x;¦y = first(x, lane);¦put(&y, x);¦putIf(&y, x);¦y = sign_of(x);¦var t = x; y = take(&t);¦let p = &y; *p = x;¦y = r[x];¦var t = Pair(x, 0); t.b = 0; y = t.b;¦var t = vec2u(); t[x] = 1; y = t.x;¦var t = array(1u, 2u); let p = &t[x]; y = *p;¦if x > 0 { y = 1; }¦y = x; if u > 0 { y = 1; }¦switch x { case 1 { y = 1; break; } default {} }¦for (var i = 0u; i < x; i++) { y++; }¦var t = 0u; for (var i = 0; i < 2; i++) { y = t; t = x; }¦loop { y = x; if u > 0 { break; } y = 0; }¦var t = 0u; loop { t = x; if u > 0 { continue; } t = 0; continuing { y = t; break if u > 1; } }¦loop { continuing { y++; break if x > 0; } }¦y = u32(x > 0 && u > 0);¦y = u32(u > 0 || x > 0);`;

/** Each has `x` near `y`, and leaves `y` free of it. */
const DEAD_ENDS = `y = x; y = 0;¦y = first(u, x);¦y = x; put(&y, u);¦y = x; let p = &y; *p = 0;¦var t = vec2(x); t = vec2u(); y = t.x;¦if x > 0 { rw[0] = 1; }¦y = x; if u > 0 { y = 1; } else { y = 2; }¦if u > 0 { y = x; return; }¦for (var i = 0u; i < x; i++) {}¦loop { y = 0; if u > 0 { break; } y = x; }¦switch x { case 1 { break; } default {} }¦switch u { default { break; y = x; } }¦loop { if x > 0 { break; } }`;

/** Each makes a barrier depend on `y`. */
const GOVERNORS = `if y > 0 { workgroupBarrier(); }¦if y > 0 {} else { storageBarrier(); }¦if y > 0 { return; } textureBarrier();¦switch y { case 1 { _ = sync(); } default {} }¦switch y { case 1 { return; } default {} } workgroupBarrier();¦while y > 0 { workgroupBarrier(); }¦loop { workgroupBarrier(); if y > 0 { break; } }¦loop { workgroupBarrier(); continuing { break if y > 0; } }¦loop { if y > 0 { continue; } workgroupBarrier(); if u > 0 { break; } }¦loop { if y > 0 { return; } break; } workgroupBarrier();¦_ = y > 0 && sync();¦_ = y > 0 || sync();¦syncIf(lane, y);¦syncAt(&y);¦if y > 0 { _ = workgroupUniformLoad(&common_word); }`;

const SAME =
  "u¦o¦r[u]¦group.x¦groups.y¦width¦arrayLength(&rw)¦textureLoad(still, vec2(0)).x¦textureDimensions(moving).x¦workgroupUniformLoad(&common_word)";
const VARIES =
  "lane¦wave¦own¦mine()¦common_word¦rw[0]¦r[lane]¦atomicLoad(&counter)¦atomicAdd(&counter, 1)¦textureLoad(moving, vec2(0)).x¦subgroupAdd(u)";

export const UNIFORMITY_RULES = rules(
  { way: WAYS, governor: GOVERNORS, same: SAME, varies: VARIES },
  `
  uniformity :: ${MAIN} let x = ⟦${SAME}‖${VARIES}⟧; $way $governor }

  uniformity :: ${MAIN} let x = $varies; ⟦${DEAD_ENDS}‖${WAYS}¦putMine(&y);⟧ $governor }

  uniformity :: ${MAIN} let x = $same; ⟦${WAYS}⟧ ⟦${GOVERNORS}⟧ }

  uniformity :: ${MAIN} let x = $varies; $way ⟦syncIf(y, u);¦_ = sync() && y > 0;¦if y > 0 {} workgroupBarrier();¦if y > 0 { return; workgroupBarrier(); }‖${GOVERNORS}⟧ }

  subgroup_uniformity :: ${MAIN} let x = ⟦u¦wave¦subgroupAdd(u)¦subgroupBroadcastFirst(u)‖lane¦subgroupExclusiveAdd(u)¦subgroupShuffle(u, 0)¦u32(subgroupElect())⟧; «if x > 0 { _ = subgroupMax(1); }¦_ = subgroupShuffle«Up¦Down¦Xor»(1, x);¦if x > 0 { _ = quadSwapX(1); }» }

  subgroup_uniformity ${lacking("subgroup_uniformity")} :: ${MAIN} if ⟦u‖wave¦subgroupAdd(u)⟧ > 0 { _ = subgroupMax(1); } }

  derivative_uniformity :: @group(0) @binding(0) var<uniform> u: f32; @group(0) @binding(1) var t: texture_2d<f32>; @group(0) @binding(2) var s: sampler; struct In { @location(0) @interpolate(flat) a: f32 }
  fn slope() -> f32 { return «dpdx(u)¦fwidthFine(u)¦textureSample(t, s, vec2f()).x¦textureSampleBias(t, s, vec2f(), 1).x»; } @diagnostic(«off¦info¦warning», derivative_uniformity) fn excused() -> f32 { return dpdx(u); }
  @fragment fn main(v: In, @builtin(position) at: vec4f) { let x = «v.a¦at.x¦dpdy(u)»; ⟦if u > 0 { _ = slope(); }¦if x > 0 { discard; } _ = slope();¦if x > 0 { _ = excused(); }¦if x > 0 { _ = textureSampleLevel(t, s, vec2f(), 0); }¦@diagnostic(off, derivative_uniformity) if x > 0 { _ = dpdx(u); }¦if x > 0 @diagnostic(warning, derivative_uniformity) { _ = dpdx(u); }¦@diagnostic(off, derivative_uniformity) while x > 0 { _ = dpdx(u); }¦switch u32(x) @diagnostic(off, derivative_uniformity) { case 1 { _ = dpdx(u); } default {} }¦loop @diagnostic(off, derivative_uniformity) { continuing { _ = dpdx(u); break if x > 0; } }‖if x > 0 { _ = slope(); }¦if x > 0 { _ = excused() + slope(); }¦if x > 0 { _ = slope() + excused(); }¦@diagnostic(off, derivative_uniformity) if x > 0 { _ = slope(); }¦@diagnostic(off, subgroup_uniformity) if x > 0 { _ = dpdx(u); }¦@diagnostic(off, derivative_uniformity) if x > 0 @diagnostic(error, derivative_uniformity) { _ = dpdx(u); }¦@diagnostic(off, derivative_uniformity) { if x > 0 { return; } } _ = dpdx(u);⟧ }

  derivative_uniformity :: ⟦diagnostic(off, derivative_uniformity);¦diagnostic(info, derivative_uniformity);‖¦diagnostic(error, derivative_uniformity);¦diagnostic(off, subgroup_uniformity);⟧ @fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }

  uniformity :: struct In { @builtin(workgroup_id) group: vec3u, ⟦¦@builtin(num_workgroups) other: vec3u‖@builtin(global_invocation_id) other: vec3u⟧ } @compute @workgroup_size(1) fn main(v: In) { if v.group.x > 0 { workgroupBarrier(); } }

  uniformity :: var<workgroup> a: array<u32, 4>; @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) { _ = workgroupUniformLoad(&a[⟦1‖lane⟧]); }
  `,
);
