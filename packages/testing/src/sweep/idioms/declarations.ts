/** Idioms that are whole modules: attributes, layouts, bindings, overrides and signatures. */
import { idioms } from "./notation.ts";

const MAIN = "@compute @workgroup_size(1) fn main()";

const INTERFACES = `
@fragment fn main(@location(«0¦2») $interpolate first: «f32¦vec4f», «¦@location(1) $interpolate unused: vec2f,» @location(3) @interpolate(flat) id: $INT)
-> @location(«0¦1») vec4f { return vec4f(first) + f32(id); }

struct Varyings { @builtin(position) «¦@invariant» at: vec4f, @location(«0¦4») $interpolate first: vec2f, @location(1) «$interpolate second: f32¦@interpolate(flat) second: f32» }
@vertex fn main(@location(«0¦3») corner: vec4f, @location(1) extra: vec2f«¦, @location(5) unused: u32») -> Varyings { return Varyings(corner, extra, «extra.y¦0¦1»); }

struct Varyings { @builtin(position) at: vec4f, @location(2) $interpolate first: vec2f, @location(0) $interpolate second: vec2f }
@vertex fn shade(@location(0) corner: vec4f) -> Varyings { var given: Varyings; given.at = corner; given.first = corner.xy; «¦given.second = corner.zw;» return given; }
@fragment fn main(given: Varyings) -> @location(0) vec4f { return vec4(given.first, «given.second¦given.at.xy¦0, 1»); }

@vertex fn main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> @builtin(position) «¦@invariant» vec4f
{ return vec4f(f32(vertex), f32(«instance¦vertex / 2»), 0.5, 1); }

struct Targets { @location(«0¦2») first: vec4f, «@location(1) second: vec4f¦@builtin(frag_depth) second: f32¦@builtin(sample_mask) second: u32» }
@fragment fn main(@builtin(position) at: vec4f) -> Targets { var targets: Targets; targets.first = at; «¦targets.second += 1;» return targets; }

@fragment fn main(@builtin(front_facing) front: bool, @builtin(«sample_index¦sample_mask») which: u32) -> @location(0) vec4f
{ return vec4f(f32(front), «f32(which)¦0», 0, 1); }

@fragment fn main(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 { return «at.z¦at.z * 2¦0.5»; }

enable dual_source_blending; struct Targets { @location(0) @blend_src(0) first: vec4f, @location(0) @blend_src(1) second: vec4f }
@fragment fn main(@builtin(position) at: vec4f) -> Targets { return Targets(at, at.wzyx); }

enable clip_distances; struct Clipped { @builtin(position) at: vec4f, @builtin(clip_distances) planes: array<f32, 2> }
@vertex fn main(@location(0) corner: vec4f) -> Clipped { return Clipped(corner, array(corner.x, corner.y)); }

@compute @workgroup_size($size) fn main(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32)
{ atomicAdd(&counters[index % 4], $INT(id.x + id.y * 5 + id.z * 25 + 1)); }

@compute @workgroup_size($size) fn main(@builtin(«global_invocation_id¦workgroup_id¦num_workgroups») id: vec3u«¦, @builtin(local_invocation_id) unused: vec3u»)
{ atomicAdd(&counter, $INT(id.x + id.y * 5 + id.z * 25 + 1)); }

@compute @workgroup_size($size) fn main() { «atomicAdd(&counter, 1);¦» }

${MAIN} { out[0] = bump(); } @compute @workgroup_size(«1¦2») fn second() { atomicAdd(&counter, $INT(«bump()¦src[0]»)); }

«diagnostic(off, derivative_uniformity);¦@diagnostic(off, derivative_uniformity)¦@diagnostic(warning, derivative_uniformity)»
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { if uv.x == uv.x { return $sample; } return vec4f(); }

@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { @diagnostic(off, derivative_uniformity) { if uv.x == uv.x { return $sample; } } return vec4f(); }

@fragment fn main(@location(0) uv: vec2f) { «¦if uv.x > uv.y { discard; }¦if uv.x > 0.5 { atomicAdd(&counter, 1); discard; }» atomicAdd(&counter, $INT(«1¦$sample.x * 8»)); }

fn cut(value: f32) «{ if value > 0.5 { discard; } }¦{ discard; }» fn slope(uv: vec2f) -> vec4f { return $sample; }
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { let held = slope(uv); «cut(uv.x);¦if uv.x > uv.y { return held; }» return «held¦uv.xyxy»; }
`;

const LAYOUTS = `
struct Record { $layout first: $FIRST, $layout second: $SECOND, $layout last: $T } @slot var<storage, read_write> record: Record;
${MAIN} { record.last += 1; «¦record.second = $SECOND();¦record.first = $FIRST();» }

struct Record { first: $FIRST, $layout second: $SECOND, last: $T«¦, unused: vec2f» } @slot var<storage> given: array<Record, 2>; @slot var<storage, read_write> records: array<Record«¦, 3»>;
${MAIN} { «records[1] = given[0];¦records[1].last = given[1].last;¦records[0].second = given[1].second;¦var held = given[1]; held.last += 1; records[0] = held;» }

struct Inner { first: «f32¦vec3f¦vec2f», last: $T } struct Outer { before: $T, @align(16) inner: Inner, @align(16) after: $T, «¦direction: vec3f, tail: f32»}
@slot var<«uniform¦storage»> given: Outer; ${MAIN} { out[0] = given.inner.last; out[1] = given.«after¦before»; }

@slot var<storage, read_write> items: array<$FIRST«¦, 3¦, 4»>; ${MAIN} { items[«0¦ints[0] % 3»] = items[«1¦2»]; }

struct List { count: u32, $layout items: array<$FIRST> } @slot var<storage, read_write> list: List;
${MAIN} { list.count = arrayLength(&list.items); list.items[0] = list.items[list.count - 1]; }

struct Settings { scale: f32, «direction: vec3f¦direction: vec4f», power: f32, turn: «mat3x3f¦mat4x3f¦mat2x4f» } @slot var<uniform> settings: Settings;
${MAIN} { colour = vec4(settings.direction.z, settings.power, settings.turn[1].«x¦y¦z», «settings.scale¦1»); }

struct Record { first: $FIRST, last: $T } var<«private¦workgroup»> held: «Record¦Record»; @slot var<storage, read_write> record: Record;
${MAIN} { «held = record;¦held.first = record.first;¦» held.last += 1; record = held; }

@group(«0¦1¦3») @binding(«10¦17¦300») var<«uniform¦storage»> first: vec4<$T>; @group(«0¦1¦2») @binding(«11¦12») var<«uniform¦storage¦storage, read_write»> second: vec4<$T>;
«¦@group(1) @binding(9) var<uniform> unused: vec4f;¦@group(1) @binding(9) var unused: sampler;» ${MAIN} { out[0] = first.x - second.y; }

@slot var<storage, read_write> cell: $T; fn put(place: ptr<storage, $T, read_write>) { *place += 1; }
${MAIN} { «_ = cell;¦_ = &cell;¦out[0] = cell;¦put(&cell);¦let place = &cell; *place = 2;¦cell = 1;» «¦_ = tex;» }
`;

const GLOBALS = `
«¦@id($id)¦@id($id)» override scale: $T «¦= 2¦= 0¦= 1»; «¦@id(3)» override offset: $T = «5¦scale¦scale + 1»;
${MAIN} { out[0] = src[0] $op scale; «¦out[1] = offset;» }

override enabled«: bool¦ = true¦ = false»; ${MAIN} { if enabled { out[0] += 1; } else { out[1] += 2; } }

override width = «2u¦4u¦1»; var<workgroup> row: array<u32, width>; @compute @workgroup_size(width«¦, 2») fn main() { atomicAdd(&counter, 1 + $INT(«row[0]¦width»)); }

override start: $T = 4; var<private> state«: $T = 7¦ = start¦: $T¦ = $T(0)¦ = start + 1»; fn advance() { state += 2; }
${MAIN} { «¦advance();¦let place = &state; *place += 1;¦out[1] = state; state = 1;¦advance(); advance();» out[0] = state; }

var<private> state: $T«¦ = 5»; fn ticket() -> $T { state += 1; return state; } ${MAIN} { out[0] = ticket(); out[1] = ticket(); }

«const¦var<private>» lookup = «array<$T, 4>(3, 1, 4, 2)¦vec4<$T>(0, 0, 0, 9)¦array<$T, 4>(2, 2, 2, 3)»; ${MAIN} { out[0] = lookup[«ints[0] % 4¦ints[0]¦3»]; }

var<«private¦workgroup»> mine_: $T; @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) index: u32)
{ if index == 0 { mine_ = src[0] + 1; } workgroupBarrier(); out[index] = mine_; }

fn put(place: ptr<private, $T>, value: $T) -> $T { *place = value + 1; return «value¦*place + value»; } var<private> other_: $T;
${MAIN} { out[0] = put(&g, «g¦src[0]»); out[1] = put(&«g¦other_», src[1]); out[2] = g - other_; }

fn both(first: ptr<function, $T>, second: ptr<function, $T>) { let held = *first; *first = *second; «*second = held;¦*second += 1;» }
${MAIN} { var left = src[0]; var right = src[1]; both(&left, &right); «¦both(&right, &left);» out[0] = left; out[1] = right; }

fn pick(«unused: $T, value: $T¦value: $T, unused: $T») -> $T { «¦g += 1;¦var copy = value; copy += 1;» return «value¦value + value¦g + value¦7»; }
${MAIN} { out[0] = pick(«bump()¦g¦src[0]», «bump()¦g¦2»); out[1] = g; }

fn first(value: $T) -> $T { return value + 1; } fn second(value: $T) -> $T { return value «+ 1¦+ 2¦- 1»; } ${MAIN} { out[0] = first(src[0]); out[1] = second(src[0]); }

fn change(given: array<$T, 4>) -> $T { table[1] += 1; return given[1]; } ${MAIN} { table[1] = src[0]; out[0] = change(table); out[1] = table[1]; }
`;

export const DECLARATION_IDIOMS = [INTERFACES, LAYOUTS, GLOBALS].flatMap((each) => idioms("module", each));
