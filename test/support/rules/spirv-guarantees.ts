/** For each guarantee that WGSL lacks, the shaders whose results can depend on it, and their kin whose results cannot. */
import { rules } from "./notation.ts";

const HELPERS = `struct Pair { a: $T, b: $T } var<private> kept: $T; fn same(a: $T) -> $T { return a; } fn put(p: ptr<function, $T>, a: $T) { *p = a; } fn take(p: ptr<function, $T>) -> $T { return *p; } fn keep(a: $T) { kept = a; } fn pass_on(a: $T) -> $T { return same(a); }`;

/** Each copies `x` to `y`. */
const COPIES =
  "let y = x;¦var y = x;¦let y = pass_on(x);¦var y: $T; put(&y, x);¦var t = x; let y = take(&t);¦keep(x); let y = kept;¦let y = Pair(x, 0).a;¦var t = Pair(); t.b = x; let y = t.b;¦var t = array<$T, 2>(); t[u.n] = x; let y = t[1];¦let y = vec2(0, x)[1];¦var y = $T(); if u.n > 0 { y = x; }";

/** Each puts `x` beside what goes to `y`. */
const MISSES =
  "let y = Pair(x, 0).b;¦var t = Pair(); t.b = x; let y = t.a;¦var t = array<$T, 2>(); t[0] = x; let y = t[1];¦var t = array<Pair, 2>(); t[u.n].a = x; let y = t[0].b;¦var y = $T(); var off = false; if off { y = x; }";

/** Each opens a brace, in which statements run. */
const LIVE =
  "{¦if u.n > 0 {¦if u.n > 0 {} else {¦var on = false; on = u.n > 0; if on {¦let on = true; if on {¦if open_flag {¦switch u.n { case 1 { return; } default {} } {¦var n = 0u; bump(&n); if n > 0 {¦var on = true; if on || u.n > 0 {¦var off = false; if off | (u.n > 0) {";

/** In each of these, a constant rules the statements out. */
const DEAD =
  "var off = false; if off {¦let n = 2; if n + 1 > 3 {¦var on = true; if on {} else {¦var off = false; if off & (u.n > 0) {¦var off = false; if off && bumped() {¦if never {¦var n = 1; switch n { case 0 { n = 1; } case 1, 2 { return; } default {} } {¦var n = 7; switch n { case 0 {} default { return; } } {¦var on = true; if on { return; } {¦var off = false; var n = 0; if off { n = 1; } if n > 0 {";

const COMMON = `struct Uniforms { n: u32, a: f32, b: f32, m: mat2x2f } @group(0) @binding(0) var<uniform> u: Uniforms; override open_flag = false; var<private> never = false; fn bumped() -> bool { kept += 1; return true; } fn bump(p: ptr<function, u32>) { *p += 1; } ${HELPERS}`;

const shared = (body: string, ...marks: string[]): string => `${COMMON}
  struct Shared { flag: u32, count: u32, flags: array<u32, 8>, data: array<u32, 8> } @group(0) @binding(1) var<storage, read_write> s: Shared; @group(0) @binding(2) var<storage, read_write> out: array<u32>;
  @group(0) @binding(3) var<storage, read_write> ticket: atomic<u32>; var<workgroup> tile: array<u32, 8>; var<workgroup> turn: atomic<u32>; var<workgroup> ready: u32;
  fn look(i: u32) -> u32 { return s.flags[i]; } fn next(i: u32, by: u32) -> u32 { if by == 0 { return i; } return i + 1; } fn tally() { s.count = 1; } fn sync() { fence(); barrier(); } fn send(i: u32) { if i < 8 { s.data[i] = 1; } fence(); }
  @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) { var i = 0u; var sum = 0u; ${body} out[lane] = sum + i; } @@ ${marks.join(";")}`;

const COHERENT = "Decorate %s Coherent";
const WRITES = "s.flag = lane; s.count = 1; s.flags[lane] = 1;";

const floats = (
  body: string,
  ...marks: string[]
): string => `${COMMON} @group(0) @binding(1) var<storage, read_write> out: f32;
  @compute @workgroup_size(1) fn main() { ${body} } @@ ${marks.join(";")}`;

const PRECISE = "Decorate %exact NoContraction";

const fragment = (parameter: string, body: string, ...marks: string[]): string => `enable f16, subgroups; ${COMMON}
  @group(0) @binding(1) var<storage, read_write> out: u32; @group(0) @binding(2) var<storage, read_write> ticket: atomic<u32>; @group(0) @binding(3) var picture: texture_storage_2d<r32uint, read_write>; var<private> color: f32;
  fn shade(${parameter.replace(/@\w+\(\w+\)/g, "")}) { ${body} } @fragment fn main(${parameter}) -> @location(0) f32 { shade(${parameter.match(/\w+(?=:)/g) ?? ""}); return color; } @@ ${marks.join(";")}`;

const WORDS = { t: "u32", copy: COPIES, live: LIVE };
const FLOATS = { t: "f32", copy: COPIES, live: LIVE };

export const SHARING_RULES = rules(
  WORDS,
  `
  coherent :: ${shared(`${WRITES} loop { let x = «s.flag¦look(0)¦s.flags[lane]»; ⟦${MISSES}‖${COPIES}⟧ «if y != 0 { break; }¦if y != 0 { return; }¦continuing { break if y != 0; }¦if y == 0 { continue; } break;» }`, COHERENT)}

  coherent :: ${shared(`${WRITES} ⟦${DEAD}‖${LIVE}⟧ while s.flag == 0 {} }`, COHERENT)}

  coherent :: ${shared(`${WRITES} $live ⟦while i < 8 { sum += s.flags[i]; i++; }¦while s.flags[i] != 0 { i++; }¦while look(i) != 0 { bump(&i); sum++; i += u.n; }¦while i < s.count { i++; }¦for (; i < 8; i++) { if s.flags[i] == 0 { break; } }¦for (; i < 8; i++) { if s.flags[i & 3] == 0 { break; } }¦while s.flags[i] != 0 { if u.n > 0 { i += 1; } else { i += 2; } }¦var high = 8u; while i < high { let middle = (i + high) / 2; if s.flags[middle] < lane { i = middle + 1; } else { high = middle; } }¦var high = 8u; while i < high { let middle = (i + high) >> 1; let right = s.flags[middle] < lane; i = select(i, middle + 1, right); high = select(middle, high, right); }¦while i < 4 { i = 2 * i + 1 + u32(s.flags[i] > lane); }¦while s.flag == 0 { sync(); s.flag = out[0]; sync(); }¦while s.data[i] != 0 { i = s.data[i]; }¦for (; i < 8; i++) { if s.data[0] == 0 { break; } }¦while i < 8 { i += s.data[0]; }¦while out[0] == 0 { sum += s.flag; }‖while s.flag == 0 {}¦while s.data[0] == 0 {}¦while s.flag == 0 && i < 100 { i++; }¦while s.flags[lane] == 0 { i++; }¦while sum != 255 { sum |= s.flag; }¦while sum < 8 { sum += s.flag; }¦while i < 8 { if s.flags[i] != 0 { i++; } }¦while i < 8 { if s.flags[i] == 0 { continue; } i++; }¦while i < 8 { i += u32(s.flags[i] != 0); }¦while i < 8 { i += u32(s.data[i] != 0); }¦while i < 8 { i += select(0u, 1u, s.data[i] != 0); }¦while i < 8 { var by = 0u; if s.data[i] != 0 { by = 1; } i += by; }¦while i < 8 { i = select(i, i + 1, s.data[i] != 0); }¦while i < 8 { i = next(i, s.data[i]); }¦while i < 8 { var t = i; if s.data[i] != 0 { t = i + 1; } i = t; }¦while i < 8 { var t = i; switch s.data[i] { case 0 {} default { t = i + 1; } } put(&i, t); }¦for (; i < 8; i++) { if s.data[i] == 0 { i--; } }¦while s.flags[i] == 0 { i = (i + 1) «& 7¦% 8»; }¦while s.flags[i] == 0 { i = min(i + 1, 7); }¦while s.flags[i] != 0 { i = s.flags[i]; }¦while i < s.count { i = min(i + 1, 4); }¦while s.flag == 0 { sync(); }¦for (; i < 8; i++) { while s.flags[i] == 0 {} }⟧ }`, COHERENT)}

  volatile :: ${shared("$live ⟦sum = s.flag;¦tally(); sum = s.flag; tally();¦sum = s.flag + s.count;¦s.flag += 1;¦s.flag = 1; s.flag = 2;¦s.flag = 1; sync(); sum = s.flag;¦if u.n > 0 { sum = s.flag; } else { sum = s.flag + 1; }¦if u.n > 0 { sum = s.flag; return; } sum = s.flag;¦switch u.n { case 0 { sum = s.flag; break; } default { i = s.flag; } }¦loop { sum = s.flag; break; }¦while i < u.n { sum += s.flag; sync(); i++; }‖sum = s.flag + s.flag;¦s.flag = 1; sum = s.flag;¦sum = look(0) + look(1);¦let whole = s; sum = whole.flag + s.count;¦if u.n > 0 { sum = s.flag; } i = s.flag;¦sum = s.flag; if u.n > 0 { sync(); } i = s.flag;¦switch u.n { case 0 { sum = s.flag; break; } default {} } i = s.flag;¦while i < u.n { sum += s.flag; i++; }¦loop { sum = s.flag; if u.n > 0 { continue; } sync(); continuing { break if u.n > 1; } }¦loop { sync(); sum = s.flag; continuing { break if u.n > 1; } } i = s.flag;¦while s.flag == 0 { sync(); }⟧ }", "Decorate %s Volatile")}

  aliasing :: ${shared("sum = s.flag + u.n;", "Decorate %s Aliased; ⟦¦Decorate %u Aliased‖Decorate %out Aliased⟧")}

  volatile :: %Image = TypeImage %uint 2D 0 0 0 2 R32ui; %twice = Function %uint None (TypeFunction %uint %_ptr_UniformConstant_Image); %passed = FunctionParameter %_ptr_UniformConstant_Image; Decorate %passed ⟦Restrict‖Volatile⟧; %start = Label; %image = Load %Image %passed;
  ImageWrite %image (ConstantNull %v2int) %uint_1; ReturnValue (ImageRead %uint %image (ConstantNull %v2int)); FunctionEnd; put (FunctionCall %uint %twice (bound UniformConstant %Image))

  aliasing :: @group(0) @binding(0) var<storage, read_write> a: u32; @group(0) @binding(1) var<storage, read_write> b: u32; @group(0) @binding(2) var<storage, read_write> c: u32; @compute @workgroup_size(1) fn main() { c = a + b; var off = false; ⟦‖a = 1;¦b = 1;¦if off { b = 1; }⟧ } @@ Decorate %a Aliased; Decorate %b Aliased
  `,
);

const GUARDED = "let x = atomicAdd(&ticket, 1); $copy if y == 7";

export const ORDER_RULES = rules(
  WORDS,
  `
  memory-scope :: ${shared(`$live ⟦s.data[lane] = 1; sync(); sum = s.data[0];¦send(lane); barrier(); sum = s.data[0]; atomicAdd(&ticket, 1);¦send(lane); atomicAdd(&ticket, 1);¦s.data[lane] = 1; ${GUARDED} { sum = s.data[0]; }¦send(lane); ${GUARDED} { sum = s.count; }¦${GUARDED} { sum = s.data[0]; } send(lane);¦send(lane); let x = atomicAdd(&ticket, 1); s.data[x] = 1;¦send(lane); let x = atomicAdd(&ticket, 1); _ = atomicCompareExchangeWeak(&turn, 0, x); sum = s.data[0];¦fence(); ${GUARDED} { sum = s.data[0]; }¦send(lane); if atomicLoad(&ticket) == 7 { sum = s.data[0]; }‖send(lane); ${GUARDED} { sum = s.data[0]; }¦s.data[lane] = 1; sync(); ${GUARDED} { sum = s.data[0]; }¦send(lane); sum = s.data[atomicAdd(&ticket, 1)];¦send(lane); atomicStore(&ticket, 1); i = select(0u, 1u, atomicLoad(&ticket) == 7); sum = s.data[0];¦send(lane); i = atomicAdd(&ticket, 1); fence(); sum = s.data[0];¦sum = s.data[lane]; fence(); ${GUARDED} { fence(); s.data[0] = 1; }¦if lane == 0 { send(0); atomicStore(&ticket, 1); } else { while atomicLoad(&ticket) == 0 {} sum = s.data[0]; }¦for (; i < 2; i++) { ${GUARDED} { sum = s.data[0]; } send(lane); }⟧ }`)}

  memory-scope :: ${shared(`⟦${DEAD}‖${LIVE}⟧ send(lane); ${GUARDED} { sum = s.data[0]; } }`)}

  memory-scope :: ${shared("send(lane); atomicAdd(&ticket, 1);", "⟦¦Decorate %s Aliased‖Decorate %s Coherent¦Decorate %s Volatile⟧")}

  memory-scope|coherent :: ${shared(`⟦s.data[lane] = 1; sync(); sum = s.data[0];¦atomicAdd(&ticket, 1); send(lane);¦${GUARDED} { sum = s.data[0]; }¦s.data[lane] = 1; atomicAdd(&ticket, 1);‖send(lane); atomicAdd(&ticket, 1);¦${GUARDED} { fence(); sum = s.data[0]; }¦s.data[lane] = 1; ${GUARDED} { sum = s.data[0]; }¦if lane == 0 { send(0); s.flag = 1; } else if s.flag == 1 { sum = s.data[0]; }⟧`, COHERENT)}

  memory-order :: ${shared("tile[lane] = lane; ⟦groupFence(); barrier(); sum = tile[0];¦groupFence(); atomicAdd(&turn, 1); barrier(); if atomicLoad(&turn) == 8 { sum = tile[0]; }¦barrier(); groupFence(); if atomicAdd(&turn, 1) == 7 { sum = tile[0]; }¦groupFence(); tile[lane] += 1; if tile[0] > 0 { sum = tile[1]; }‖groupFence(); if atomicAdd(&turn, 1) == 7 { sum = tile[0]; }¦groupFence(); if lane == 0 { ready = 1; } else if ready == 1 { sum = tile[0]; }¦barrier(); s.data[lane] = 1; groupFence(); if atomicAdd(&turn, 1) == 7 { sum = s.data[0]; }⟧")}

  memory-order :: ${shared("⟦let releasing = atomicAdd(&ticket, 1); s.data[lane] = releasing;¦sum = s.data[0]; let acquiring = atomicLoad(&ticket); if acquiring == 1 { i = 1; }¦let acquiring = atomicLoad(&ticket); if acquiring == 1 { i = 1; } barrier(); sum = tile[0];‖s.data[lane] = 1; let releasing = atomicAdd(&ticket, 1);¦let acquiring = atomicLoad(&ticket); let x = acquiring; $copy if y == 1 { sum = s.data[0]; }⟧")}
  `,
);

export const PRECISION_RULES = rules(
  FLOATS,
  `
  precise :: ${floats(`let exact = u.a «*¦+» u.b; let x = exact; ⟦${MISSES}‖${COPIES}⟧ out = y «+¦-» u.a;`, PRECISE)}

  precise :: ${floats(`let x = u.a * u.b; ⟦${MISSES}‖${COPIES}⟧ let exact = y + u.a; out = exact;`, PRECISE)}

  precise :: ${floats(`let exact = u.a * u.b; ⟦${DEAD}‖${LIVE}⟧ out = exact + u.a; }`, PRECISE)}

  precise :: ${floats("⟦let exact = u.a * u.b; out = exact;¦let exact = u.a * u.b; out = -exact;¦let exact = -u.a * abs(u.b); out = max(exact, u.a);¦let exact = u.a * u.b; let unseen = exact + u.a;¦let exact = u.a * u.b; out = f32(i32(exact)) + u.a;¦let exact = u.a * u.b; out = f32(exact > 1) + u.a;¦var t = u.a; let exact = t * u.b; t = exact; out = t;¦var t = u.m[0]; let exact = t * u.b; t.x = exact.x; t.y = exact.y; out = t.x;‖let exact = u.a * u.b; out = -exact + u.a;¦let exact = u.a * u.b; out = bitcast<f32>(bitcast<u32>(exact)) + u.a;¦let exact = u.a * u.b; if exact + u.a > 0 { out = 1; }¦let exact = dot(u.m[0], u.m[1]); out = exact;¦let exact = u.m * u.m[0]; out = exact.x;¦let exact = u.a % u.b; out = exact;¦var t = u.a; for (var i = 0u; i < u.n; i++) { let exact = t * u.b; t = exact; } out = t;⟧", PRECISE)}

  precise :: ${floats("let exact = u.a * u.b; out = exact;", "Decorate %exact FPFastMathMode ⟦NotNaN|NotInf|NSZ¦NotNaN|NotInf|NSZ|AllowRecip|AllowContract|AllowReassoc|AllowTransform‖None¦NotNaN|NotInf¦NotNaN|NSZ|AllowContract⟧")}
  `,
);

export const INVARIANCE_RULES = rules(
  FLOATS,
  [
    `let x = u.a * u.b; ⟦${MISSES}‖${COPIES}⟧ color = y + u.a;`,
    "⟦color = u.a * u.b;¦color = abs(u.a) * -u.b;¦out = u32(sin(u.a)); color = 1;‖color = sin(u.a);¦color = (u.m * u.m[0]).x;¦if u.a * u.b + u.a > 0 { color = 1; }⟧",
  ]
    .map((body) => `invariant :: ${fragment("", `$live ${body} }`, "Decorate %main_result Invariant")}`)
    .join("\n\n"),
);

const POSITION = "@builtin(position) at: vec4f, @location(0) given: f32";

export const SAMPLE_RULES = rules(
  FLOATS,
  `
  sample-position :: ${fragment(POSITION, `let x = at.«x¦y¦z»; ⟦${MISSES}‖${COPIES}⟧ color = y * given;`, "Decorate %given Sample")}

  sample-position :: ${fragment(POSITION, "$live let x = at.«x¦y»; $copy color = given + ⟦floor(y)¦trunc(y)¦ceil(y)¦f32(bitcast<i32>(floor(y)))¦floor(at.yx).x¦at.w * 2‖fract(y)¦round(y)¦floor(y * 2)¦f32(bitcast<u32>(y))¦floor(at.z)¦floor(at.xz).x¦floor(at.xyw).x¦floor(at[u.n])⟧; }", "Decorate %given Sample")}

  sample-position :: ${fragment(POSITION, "color = given + at.x;", "⟦¦Decorate %given Centroid‖Decorate %given Sample⟧")}
  `,
);

const mode = (name: string, statements: string, parameter = ""): string =>
  `execution-mode :: ${fragment(parameter, `$live ${statements} }`, `ExecutionMode %main ${name}`)}`;

export const MODE_RULES = rules(
  WORDS,
  [
    mode(
      "«DenormPreserve¦DenormFlushToZero¦SignedZeroInfNanPreserve¦RoundingModeRTE¦RoundingModeRTZ» 32",
      "⟦color = u.a;¦out = u.n + 1;¦color = select(u.a, u.b, u.n > 0);¦out = u32(f16(u.n) > 1);‖color = u.a * 2;¦out = u32(u.a < u.b);¦color = f32(u.n);⟧",
    ),
    mode("DenormPreserve 16", "⟦color = u.a * 2;‖color = f32(f16(u.a));⟧"),
    mode("SubgroupUniformControlFlowKHR", "⟦color = dpdx(u.a);‖out = subgroupAdd(u.n);⟧"),
    mode(
      "«MaximallyReconverges¦QuadDerivatives¦RequireFullQuads»KHR",
      "⟦color = u.a * 2;‖color = dpdx(u.a);¦out = subgroupAdd(u.n);⟧",
    ),
    mode(
      "EarlyFragmentTests",
      "⟦color = f32(out);¦color = f32(atomicLoad(&ticket));¦keep(textureLoad(picture, vec2(0)).x);¦color = at.z;‖out = 1;¦discard;¦atomicAdd(&ticket, 1);¦textureStore(picture, vec2(0), vec4u());⟧",
      "@builtin(position) at: vec4f",
    ),
    `execution-mode :: ${fragment("", `⟦${DEAD}‖${LIVE}⟧ out = 1; }`, "ExecutionMode %main EarlyFragmentTests")}`,
    "execution-mode :: @fragment fn main() -> ⟦@location(0) u32‖@builtin(sample_mask) u32¦@builtin(frag_depth) f32⟧ { return 1; } @@ ExecutionMode %main EarlyFragmentTests",
    "execution-mode :: @fragment fn main(@builtin(⟦sample_index‖sample_mask⟧) n: u32) -> @«location(0)¦builtin(sample_mask)» u32 { return n; } @@ ExecutionMode %main PostDepthCoverage",
  ].join("\n\n"),
);
