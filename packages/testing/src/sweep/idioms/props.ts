/** The names that an idiom may use without declaring them. A prop may mention those that come after it. */

export interface Prop {
  readonly name: string;
  /** At module scope. `@slot` stands for a group and a binding. */
  readonly global?: string;
  /** At the start of the function. */
  readonly local?: string;
  /** Values of type `$T` that show, at the end, what the idiom left in it. */
  readonly shows?: readonly string[];
}

const local = (name: string, value: string): Prop => ({ name, local: `let ${name} = ${value};` });
const variable = (name: string, rest: string, ...shows: string[]): Prop => ({
  name,
  local: `var ${name}${rest};`,
  shows,
});
const resource = (name: string, space: string, type: string): Prop => ({
  name,
  global: `@slot var${space} ${name}: ${type};`,
});
const shared = (name: string, space: string, type: string, ...shows: string[]): Prop => ({
  name,
  global: `var<${space}> ${name}: ${type};`,
  shows,
});
const helper = (name: string, rest: string): Prop => ({ name, global: `fn ${name}${rest}` });
const fourOf = (name: string): string[] => [0, 1, 2, 3].map((i) => `${name}[${i}]`);

const WRITABLE = "<storage, read_write>";

export const PROPS: readonly Prop[] = [
  helper("outer", "() -> $T { return bump() * 2; }"),
  helper("flag", "() -> bool { return bump() > 2; }"),
  helper("bump", "() -> $T { g = g * 2 + 1; return g; }"),
  helper("note", "() { g += 3; «¦out[1] += 1;¦w += 1;¦table[1] += 1;» }"),
  helper("peek", "() -> $T { return «g¦g + out[1]¦g + w + table[1]»; }"),
  helper("emit", "(value: $T) -> $T { out[1] += value + 1; return out[1]; }"),
  helper("swap", "(cell: ptr<function, $T>) -> $T { let old = *cell; *cell = old + 5; return old; }"),
  helper("read", "(cell: ptr<function, $T>) -> $T { return *cell; }"),
  helper(
    "minus",
    "(first: $T, second: $T) -> $T { return «first - second¦second - first * first¦first¦first * 2 + g»; }",
  ),
  helper("early", "(value: $T) -> $T { if value > 2 { «return 1;¦g += 1; return value;» } g += 2; return value + 3; }"),
  helper(
    "search",
    "(value: $T) -> $T { for (var at = 0; at < 8; at++) { if src[at] > value { return $T(at); } } return 9; }",
  ),
  helper("fresh", "() -> $T { var count: $T; count += 1; return count; }"),
  helper("sync", "() { «workgroupBarrier();¦storageBarrier(); workgroupBarrier();» }"),
  variable("sum", " = $T(«0¦0¦1»)", "sum"),
  variable("v", "« = z¦ = z¦: $T¦ = $T(2)»", "v"),
  variable("arr", "« = array(x, y, z, $T(4))¦: array<$T, 4>»", ...fourOf("arr")),
  variable("s", " = Pair(x, y)", "s.a", "s.b"),
  variable("vec", " = vec4(x, y, z, 1)", ...fourOf("vec")),
  { name: "Pair", global: "struct Pair { a: $T, b: $T }" },
  local("x", "src[0]"),
  local("y", "src[1]"),
  local("z", "src[2]"),
  local("i", "ints[0] % 4"),
  local("j", "ints[1] % 4"),
  local("n", "ints[2] % 8"),
  local("many", "ints[2] % 8 * 9 + 7"),
  local("p", "ints[3] % 2 == 1"),
  local("q", "ints[4] % 2 == 1"),
  local("k", "$INT(ints[5])"),
  local("mine", "src[lane % 8] + $T(lane)"),
  local("next", "(lane + «1¦1¦3») % 8"),
  local("normal", "vectors[0].xyz"),
  local("light", "vectors[1].xyz"),
  local("eye", "vectors[2].xyz"),
  local("weights", "vectors[3]"),
  shared("g", "private", "$T«¦ = 3»", "g"),
  shared("table", "private", "array<$T, 4>", ...fourOf("table")),
  shared("w", "workgroup", "$T", "w"),
  shared("tile", "workgroup", "array<$T, 8>"),
  shared("spare", "workgroup", "array<$T, 8>"),
  shared("tally", "workgroup", "atomic<$INT>"),
  resource("src", "<storage>", "array<$T, 8>"),
  resource("ints", "<storage>", "array<u32, 6>"),
  resource("out", WRITABLE, "array<$T, 8>"),
  resource("relay", WRITABLE, "array<$T, 8>"),
  resource("open", WRITABLE, "array<$T>"),
  resource("counter", WRITABLE, "atomic<$INT>"),
  resource("counters", WRITABLE, "array<atomic<$INT>, 4>"),
  resource("vectors", "<uniform>", "array<vec4f, 4>"),
  resource("bones", "<storage>", "array<mat4x4f, 4>"),
  resource("colour", WRITABLE, "vec4f"),
  resource("tex", "", "texture_2d<f32>"),
  resource("decal", "", "texture_2d<f32>"),
  resource("layers", "", "texture_2d_array<f32>"),
  resource("shadow", "", "texture_depth_2d"),
  resource("image", "", "texture_storage_2d<r32float, read_write>"),
  resource("sheets", "", "texture_storage_2d_array<r32float, read_write>"),
  resource("canvas", "", "texture_storage_2d<$format, write>"),
  resource("smp", "", "sampler"),
  resource("nearest", "", "sampler"),
  resource("comparer", "", "sampler_comparison"),
];
