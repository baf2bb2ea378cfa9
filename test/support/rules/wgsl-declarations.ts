/** WGSL's rules for types, declarations, attributes and entry points, from its specification. */
import { LIMITS } from "@nanoshade/ir";
import { lacking, repeated, rules } from "./notation.ts";
import { WGSL_PHRASES } from "./wgsl-phrases.ts";

const list = (most: number, name: string): string => `${repeated(most, (i) => `${name}${i}: u32,`)} ⟦‖last: u32⟧`;

const EXTENSIONS = "enable subgroups, clip_distances, primitive_index;";

export const DECLARATION_RULES = rules(
  WGSL_PHRASES,
  `
  invalid-type|not-constant :: struct S { a: u32 } const c = 1; fn g() {} alias T = ⟦vec$n<$scalar>¦mat$nx<f32>¦array<$data>¦array<S, $n>¦array<atomic<$int>, 1>¦ptr<function, S>¦ptr<storage, S, «read¦read_write»>¦texture_«1d¦2d¦cube¦multisampled_2d»<$number>¦texture_storage_2d<r32uint, «read¦write¦read_write»>¦texture_depth_2d¦sampler‖vec$n¦vec$n<S>¦vec$n<vec2f>¦vec$n<f32, f32>¦vec2f<f32>¦mat$nx<$int>¦mat$nx<bool>¦array¦array<u32, 1, 1>¦array<array<u32>>¦array<sampler, 2>¦array<ptr<function, u32>, 2>¦array<u32, 0>¦array<u32, -1>¦atomic<«f32¦bool¦vec2u»>¦atomic<u32, u32>¦ptr<function>¦ptr<S, S>¦ptr<function, S, read_write>¦ptr<storage, S, write>¦ptr<storage, S, storage>¦ptr<storage, S, read, read>¦ptr<handle, S>¦texture_2d<«bool¦vec4f»>¦texture_2d¦texture_depth_2d<f32>¦texture_storage_2d<r32uint>¦texture_storage_2d<read, r32uint>¦texture_storage_2d<r32uint<u32>, read>¦S<u32>¦c¦g¦sin¦read¦array<1, 1>⟧;

  invalid-type :: ⟦‖const private = 1;¦alias private = u32;⟧ var<private> v: u32; var<private⟦‖, read_write¦, read, read⟧> w⟦: u32¦ = 1‖⟧; override o⟦: $scalar¦ = 1‖¦: vec2f¦ = array(1)⟧;

  type-mismatch|not-constant :: override o = 2; var<private> p: u32; var<workgroup> w: array<u32, ⟦1¦2u¦3i¦o¦o * 2‖1.0¦true¦vec2(1)¦p⟧>;

  address-space :: struct S { a: $data } struct R { a: u32, b: array<u32> } struct A { a: atomic<$int> } override o = 2;
  var<private> p: ⟦$data¦bool¦S‖R¦A¦array<u32>¦atomic<u32>¦sampler¦ptr<private, u32>¦array<u32, o>¦buffer<8>⟧;
  var<workgroup> w: ⟦$data¦bool¦A¦array<u32, o>¦buffer<8>‖R¦array<u32>¦buffer¦texture_2d<f32>¦ptr<private, u32>⟧;
  $slot var<uniform> u: ⟦$data¦S¦buffer<8>‖bool¦vec2<bool>¦array<bool, 2>¦A¦R¦array<u32, o>¦sampler⟧;
  $slot var<storage«¦, read»> r: ⟦$data¦R¦buffer‖bool¦A¦array<atomic<u32>>¦array<u32, o>⟧;
  $slot var<storage, read_write> s: ⟦$data¦R¦A‖array<bool>¦sampler⟧;
  var<immediate> i: ⟦$number¦mat$nx<f32>‖bool¦array<u32, 2>¦A¦R¦buffer<8>⟧;
  $fn var l: ⟦$data¦S‖R¦A¦sampler¦ptr<function, u32>¦array<u32, o>⟧; } }
  alias P = ptr<⟦workgroup, array<u32>¦uniform, buffer‖function, array<u32>¦private, A¦uniform, bool¦storage, A⟧>;

  address-space :: var⟦<private>¦<workgroup>‖¦<function>⟧ a: $data; var<⟦private‖workgroup¦immediate⟧> b = 1u; $slot var<«uniform¦storage»> c: u32⟦‖ = 1⟧; $fn var⟦¦<function>‖<private>¦<workgroup>⟧ d: $data; } }

  invalid-type :: struct R { a: array<u32> } override o = 1; struct S { a: ⟦$data¦bool¦atomic<u32>‖array<u32>¦R¦sampler¦ptr<function, u32>¦array<u32, o>⟧, b: ⟦$data¦array<$data>‖R¦buffer¦texture_2d<f32>⟧ }
  fn f(a: ⟦$data¦sampler¦texture_2d<f32>¦ptr<private, u32>‖R¦array<u32>¦atomic<u32>¦array<u32, o>⟧) {}
  fn g() -> ⟦u32‖R¦sampler¦ptr<private, u32>¦atomic<u32>⟧ { return 1; }

  redeclared :: struct S { a: u32, ⟦b¦S‖a⟧: u32 } «const x = 1;¦fn x() {}¦alias x = u32;¦override x = 1;» ⟦‖const x = 1;¦fn x() {}¦struct x { a: u32 }¦var<private> x: u32;⟧
  fn f(p: u32, ⟦q¦x¦f‖p⟧: u32) { let l = 1; ⟦{ let l = l; let p = p; }¦for (var l = 0; l < 1; l++) { let l = 2; }‖«let¦var¦const» l = 1;¦let p = 1;⟧ }

  cycle :: const a = ⟦1‖a¦b¦S().m[0]¦A()[0]⟧; const b = a; alias A = array<u32, b>; struct S { m: A, @size(⟦4‖4 * T().t⟧) n: ⟦u32‖S¦T¦array<T, 2>⟧ } struct T { t: u32, s: S }
  fn f() { ⟦‖f();¦g();¦if false { h0(); }⟧ } fn g() { f(); } ${repeated(8, (i) => `fn h${i}() { h${i + 1}(); }`)} fn h8() { g(); }

  attribute :: ⟦@group(0) @binding(0)¦@binding(1i) @group(1u + 1,)‖¦@group(0)¦@binding(0)¦@group(0) @group(0)¦@group(0) @binding(0) @binding(1)¦@group(-1) @binding(0)¦@group(0) @binding(-1)¦@group(0, 1) @binding(0)¦@group(0) @binding(0) @id(0)¦@grop(0) @binding(0)⟧ «var<uniform> v: u32¦var<storage> v: u32¦var v: sampler»; ⟦‖@group(0) @binding(0)¦@location(0)⟧ var<«private¦workgroup¦immediate»> w: u32;
  @id(7) override a = 1; ⟦¦@id(0)¦@id(65535)‖@id(7)¦@id(65536)¦@id(-1)¦@id(1) @id(2)¦@size(4)⟧ override b = 1; override c = 1;

  type-mismatch|not-constant :: const c = 4; override o = 4; struct S { @«size¦align¦location»(⟦c¦4u¦4i‖4.0¦true¦o¦vec2(4)⟧) a: f32 } @compute @workgroup_size(⟦c¦o¦1u, 2¦o, c, 1i‖1.0¦1u, 1i¦o, 1u¦true¦vec2(1)⟧) fn main() {}

  attribute :: struct S { ⟦¦@size(8)¦@size(9)¦@align(8)¦@align(64) @size(64)‖@size(7)¦@size(0)¦@align(4)¦@align(0)¦@align(24)¦@size(8) @size(8)¦@group(0)¦@must_use⟧ a: vec2f, ⟦¦@align(16)‖@size(16)⟧ b: array<u32> }

  attribute :: ⟦¦@fragment¦@compute @workgroup_size(1)¦@workgroup_size(1, 2, 3,) @compute¦@diagnostic(off, a.b) @diagnostic(info, a.c)¦@diagnostic(«error¦warning», unheard_of)‖@compute¦@workgroup_size(1)¦@fragment @workgroup_size(1)¦@fragment @subgroup_size(4)¦@vertex @fragment¦@fragment @fragment¦@fragment(1)¦@compute @workgroup_size(0)¦@compute @workgroup_size(1, -1)¦@compute @workgroup_size(1, 1, 1, 1)¦@must_use¦@const¦@location(0)¦@diagnostic(off, a.b) @diagnostic(off, a.b)¦@diagnostic(loud, a.b)⟧ fn f() {}
  @must_use fn g(⟦‖@location(0)¦@size(4)⟧ a: f32) -> ⟦‖@location(0)⟧ f32 { return a; }

  attribute :: diagnostic(off, a.b); ⟦¦diagnostic(off, a.b);¦diagnostic(error, a.c);‖diagnostic(error, a.b);⟧ $fn ⟦¦@diagnostic(info, a.b)‖@size(4)¦@diagnostic(off, a.b) @diagnostic(off, a.b)⟧ «{}¦if true {}¦loop { break; }¦switch 0 { default {} }¦while false {}¦for (;false;) {}»
  switch 0 ⟦¦@diagnostic(off, a.b)‖@id(0)⟧ { default ⟦¦@diagnostic(off, a.b)‖@id(0)⟧ {} } loop ⟦¦@diagnostic(off, a.b)‖@id(0)⟧ { break; continuing ⟦¦@diagnostic(off, a.b)‖@id(0)⟧ {} } } }

  attribute :: enable subgroup_size_control; @compute @workgroup_size(32) @subgroup_size(⟦4¦16u‖0¦12¦4, 4⟧) fn main() { _ = subgroupAdd(1); }

  attribute :: ${EXTENSIONS} struct S { @location(1) other: f32, ⟦@location(0) a: «f32¦vec$n<f32>¦$int»¦@location(0) @interpolate(«perspective¦linear»«¦, center¦, centroid¦, sample») a: f32¦@location(0) @interpolate(flat«¦, first¦, either») a: $number¦@builtin(position) @invariant a: vec4f¦@builtin(front_facing) a: bool¦@builtin(«vertex_index¦sample_mask¦subgroup_size¦primitive_index») a: u32¦@builtin(«workgroup_id¦local_invocation_id») a: vec3u¦@builtin(frag_depth«¦, less¦, greater») a: f32¦@builtin(clip_distances) a: array<f32, 1>¦@builtin(clip_distances) a: array<f32, 8>‖@location(1) a: f32¦@location(-1) a: f32¦@location(0) a: «bool¦vec2<bool>»¦@location(0) a: mat$nx<f32>¦@location(0) a: array<f32, 2>¦@interpolate(flat) a: f32¦@location(0) @interpolate(curved) a: f32¦@location(0) @interpolate(flat, «center¦centroid¦sample») a: f32¦@location(0) @interpolate(«linear¦perspective», «first¦either») a: f32¦@location(0) @interpolate(«linear¦perspective») a: $int¦@location(0) @interpolate(flat, first, first) a: f32¦@location(0) @builtin(position) a: vec4f¦@location(0) @invariant a: vec4f¦@builtin(frag_depth) @invariant a: f32¦@builtin(position) a: «vec3f¦vec4u»¦@builtin(vertex_index) a: i32¦@builtin(place) a: u32¦@builtin(position<f32>) a: vec4f¦@builtin(position, less) a: vec4f¦@builtin(frag_depth, equal) a: f32¦@builtin(clip_distances) a: f32¦@builtin(clip_distances) a: array<f32, 9>¦@builtin(clip_distances) a: array<u32, 2>¦@builtin(clip_distances) a: array<f32>⟧ }

  attribute :: enable dual_source_blending; struct S { @location(0) @blend_src(«0¦1 - 1») a: vec4f, ⟦@location(0) @blend_src(1) b: vec4f¦@blend_src(1) @location(0) b: vec4f, @builtin(frag_depth) c: f32‖¦@location(0) @blend_src(0) b: vec4f¦@location(0) @blend_src(2) b: vec4f¦@location(1) @blend_src(1) b: vec4f¦@location(0) @blend_src(1) b: vec3f¦@location(1) b: vec4f¦@blend_src(1) b: vec4f¦@location(0) @blend_src(1) b: vec4f, @location(1) c: vec4f⟧ } @fragment fn main() -> S { return S(); }

  entry-point :: enable dual_source_blending; ${EXTENSIONS} struct L { @location(0) a: f32 } struct N { l: L } struct M { a: f32 } struct B { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32 }
  @vertex fn v(⟦¦a: L¦@location(0) a: $int¦@builtin(vertex_index) a: u32, @builtin(instance_index) b: u32‖a: f32¦a: N¦a: M¦a: B¦a: L, @location(0) b: f32¦@builtin(position) a: vec4f¦@builtin(subgroup_size) a: u32¦@builtin(vertex_index) a: u32, @builtin(vertex_index) b: u32⟧) -> ⟦@builtin(position)‖@location(0)¦⟧ vec4f { return vec4f(); }
  @fragment fn f(⟦¦a: L, @location(1) b: f32¦@location(0) @interpolate(flat) a: $int¦@builtin(«sample_index¦sample_mask¦primitive_index¦subgroup_invocation_id») a: u32‖@location(0) a: «$int¦vec2<$int>»¦a: B¦@builtin(frag_depth) a: f32¦@builtin(«vertex_index¦local_invocation_index¦subgroup_id») a: u32⟧) -> ⟦@location(0)¦@builtin(sample_mask)‖¦@builtin(sample_index)⟧ u32 { return 0; }
  @compute @workgroup_size(1) fn c(⟦¦@builtin(«local_invocation_index¦global_invocation_index¦workgroup_index¦num_subgroups») a: u32‖@location(0) a: f32¦a: L¦@builtin(sample_index) a: u32⟧) ⟦{}‖-> @location(0) f32 { return 0; }¦-> @builtin(frag_depth) f32 { return 0; }⟧
  struct O { @builtin(position) p: vec4f, ⟦¦@location(0) @interpolate(flat) a: $int¦@builtin(clip_distances) a: array<f32, 2>‖@location(0) a: $int¦a: f32¦@builtin(position) a: vec4f¦@builtin(frag_depth) a: f32⟧ } @vertex fn w() -> O { return O(); } ⟦‖@vertex fn x() {}¦fn y() { c(); }⟧

  entry-point :: enable subgroups; var<workgroup> w: u32; @group(0) @binding(0) var<storage> r: u32; @group(0) @binding(1) var<storage, read_write> s: u32; @group(1) @binding(0) var t: texture_2d<f32>; @group(1) @binding(1) var m: sampler;
  @group(2) @binding(0) var readable: texture_storage_2d<r32uint, read>; @group(2) @binding(1) var writable: texture_storage_2d<r32uint, «write¦read_write»>;
  fn inVertex() { $setting { ⟦¦_ = r;¦_ = textureDimensions(readable);¦_ = textureSampleLevel(t, m, vec2f(), 0);‖_ = w;¦_ = s;¦_ = textureDimensions(writable);¦discard;¦_ = dpdx(1.0);¦_ = textureSample(t, m, vec2f());¦workgroupBarrier();¦_ = subgroupAdd(1);⟧ } } @vertex fn v() -> @builtin(position) vec4f { inVertex(); return vec4f(); }
  fn inFragment() { ⟦¦s = 1;¦discard;¦_ = fwidth(1.0);‖w = 1;¦«storage¦workgroup¦texture»Barrier();⟧ } fn between() { inFragment(); } @fragment fn f() { between(); }
  $main { ⟦w = s;¦storageBarrier();‖discard;¦_ = dpdy(1.0);¦_ = textureSampleBias(t, m, vec2f(), 0);⟧ }

  entry-point :: @group(1) @binding(0) var<uniform> a: u32; @group(⟦0) @binding(1¦1) @binding(1¦0) @binding(1024¦2) @binding(0‖1) @binding(0⟧) var<uniform> b: u32; @group(1) @binding(0) var<uniform> unused: u32; @group(2000) @binding(5) var<uniform> c: u32; @group(2000) @binding(⟦6‖5⟧) var<uniform> d: u32;
  var<immediate> i: u32; var<immediate> j: u32; var<workgroup> v: u32; var<workgroup> w: u32; fn g() { _ = b + d + i + v; } $main { _ = a + c + w + ⟦i‖j⟧; g(); } @fragment fn other() { _ = unused + j; }

  extension :: ⟦enable f16;‖⟧ «alias T = f16;¦alias T = vec3h;¦const c = 1h;¦const c = mat2x2h();¦const c = 0x1p0h;»

  extension :: ⟦enable subgroups;‖⟧ ⟦enable clip_distances;‖⟧ ⟦enable primitive_index;‖⟧ ⟦enable dual_source_blending;‖⟧ ⟦‖enable f61;¦requires f16;¦enable buffer_view;⟧ «fn f() { _ = subgroupElect(); }¦fn f() { _ = quadSwapX(1); }¦struct G { @builtin(subgroup_size) a: u32 }»
  struct S { @builtin(clip_distances) a: array<f32, 1>, @builtin(primitive_index) b: u32, @location(0) @blend_src(0) c: f32, @location(0) @blend_src(1) d: f32 }

  extension :: enable ⟦subgroup_size_control‖subgroups⟧; @compute @workgroup_size(8) @subgroup_size(8) fn main() {}

  feature {"target": {"extensions": ["shader-f16", "«clip-distances¦clip_distances»"]}} :: enable ⟦f16¦clip_distances, f16‖subgroups¦f16, primitive_index⟧;

  feature ${lacking("uniform_buffer_standard_layout")} :: struct I { a: f32 } struct P { a: vec4f } struct W { a: array<f32, 4> } struct S { ⟦a: f32, b: vec2f¦a: array<vec«3¦4»f, 2>, b: f32¦a: I, @align(16) b: f32¦a: f32, @align(16) b: I¦a: P, b: P, c: f32¦a: mat2x2f, b: f32‖a: array<«f32¦vec2f¦I», 2>¦a: I, b: f32¦a: I, @align(8) b: f32¦a: f32, b: I¦a: P, b: W¦a: array<W, 2>⟧ } $slot var<uniform> u: S; $slot var<storage> s: W; $slot var<uniform> b: buffer<64>; fn f() { _ = *bufferView<⟦P‖W⟧>(&b, 0); }

  feature ${lacking("unrestricted_pointer_parameters")} :: fn g(p: ptr<function, u32>) {} fn h(p: ptr<⟦private¦function‖workgroup¦storage¦uniform⟧, u32>) {} $fn var whole: u32; var parts: array<u32, 2>; let w = &whole; let p = &parts[0]; g(⟦&whole¦w¦&*w‖&parts[1]¦p⟧); } }

  feature ${lacking("readonly_and_readwrite_storage_textures")} :: alias T = texture_storage_2d<r32uint, ⟦write‖read¦read_write⟧>; fn f() { ⟦storage‖texture⟧Barrier(); }

  feature ${lacking("texture_formats_tier1")} :: alias T = texture_storage_2d<⟦rgba8unorm¦rgba8sint¦rgba16float¦rgba16uint¦r32float¦rg32sint¦rgba32uint¦bgra8unorm‖r8unorm¦rg8uint¦r16float¦rgba16unorm¦rgb10a2unorm¦rg11b10ufloat⟧, write>;

  feature ${lacking("packed_4x8_integer_dot_product")} :: ⟦¦requires buffer_view;‖requires packed_4x8_integer_dot_product;⟧ const c = ⟦pack4x8unorm(vec4f())‖dot4U8Packed(1, 2)¦pack4xI8(vec4i())¦unpack4xU8(1)⟧;

  feature ${lacking("pointer_composite_access")} :: fn f(p: ptr<function, vec2u>) { _ = ⟦(*p).x¦(*p)[0]‖p.x¦p[0]¦p.yx⟧; }

  feature ${lacking("swizzle_assignment")} :: $fn var v: vec3f; ⟦v.x = 1¦v[0] = v.yx.x‖v.xy = vec2f()¦v.zy += vec2f()¦v.zy.x = 1¦v.zy[1] = 1⟧; } }

  feature ${lacking("texture_and_sampler_let")} :: fn f(s: «sampler¦texture_2d<f32>», n: u32) { let x = ⟦n‖s⟧; }

  feature ${lacking("immediate_address_space")} :: var<⟦private‖immediate⟧> v: u32;

  feature ${lacking("buffer_view")} :: var<workgroup> v: ⟦u32‖buffer<4>⟧;

  feature ${lacking("fragment_depth")} :: struct S { @builtin(frag_depth⟦‖, less⟧) a: f32 }

  feature ${lacking("linear_indexing")} :: struct S { @builtin(⟦local_invocation_index‖workgroup_index¦global_invocation_index⟧) a: u32 }

  feature ${lacking("subgroup_id")} :: enable subgroups; struct S { @builtin(⟦subgroup_size‖subgroup_id¦num_subgroups⟧) a: u32 }

  limit :: alias Long = array<u32, ${LIMITS.arrayLength + 1}>; struct S { a: Long } alias T = ⟦array<u32, ${LIMITS.arrayLength}>¦array<array<u32, 300>, 300>‖Long¦S¦array<Long, 1>⟧; $slot var<storage> s: S; «var<private> v: T;¦var<workgroup> v: T;¦fn f(a: T) {}¦fn f() { var v: T; }»
  alias Vast = array<vec4u, ⟦0xfffffff‖0x10000000⟧>; const a0 = array(1, 1); ${repeated(30, (i) => `const a${i + 1} = array(a${i}, a${i});`)} fn g() { let x = ⟦a3‖a30⟧; } struct Whole { a: Vast, ⟦‖b: vec4u⟧ } @compute @workgroup_size(65535, ⟦65537‖65538¦256, 257⟧) fn main() {}

  limit :: fn f(${list(LIMITS.parameters, "p")}) {} alias A0 = u32; ${repeated(LIMITS.typeDepth - 1, (i) => `alias A${i + 1} = array<A${i}, 1>;`)} ⟦‖alias B = array<array<A${LIMITS.typeDepth - 1}, 1>, 1>;⟧
  `,
);
