/** Small shaders that stand for far more than they say. Each must give output of a modest size, or a `limit` error. */
import { bound, fixture } from "./spirv-fixture.ts";

export const list = (count: number, item: (i: number) => string, separator = "\n"): string =>
  Array.from({ length: count }, (_, i) => item(i)).join(separator);

const IO = "@group(0) @binding(0) var<storage, read_write> io: array<u32>;";

export const shader = (body: string, declarations = ""): string =>
  `${IO}\n${declarations}\n@compute @workgroup_size(1) fn main() { var x = io[0]; ${body} io[1] = x; }`;

/** `S0` has these members, and each of `S1` to `S${levels}` has two of the one before. */
const doubling = (levels: number, members = "a: u32, b: u32"): string =>
  `struct S0 { ${members} }\n${list(levels, (i) => `struct S${i + 1} { a: S${i}, b: S${i} }`)}`;

/** A constant of each of those structures, named `${name}0` and so on. */
const doubled = (name: string, levels: number, leaves = "1, 2", keyword = "const"): string =>
  `${keyword} ${name}0 = S0(${leaves});\n${list(levels, (i) => `${keyword} ${name}${i + 1} = S${i + 1}(${name}${i}, ${name}${i});`)}`;

/** Abstract arrays, each made of both of those before it. */
const braided = (levels: number): string =>
  `const a0 = array(1, 2); const b0 = array(3, 4);
  ${list(levels, (i) => `const a${i + 1} = array(a${i}, b${i}); const b${i + 1} = array(b${i}, a${i});`)}`;

const nestedArrays = (levels: number, element = "u32"): string =>
  `alias A0 = ${element};\n${list(levels, (i) => `alias A${i + 1} = array<A${i}, 1>;`)}`;

const entryPoints = (count: number, body: string): string =>
  list(count, (i) => `@compute @workgroup_size(1) fn e${i}() { ${body} }`);

const sizedBy = (length: string): string =>
  shader("x = w[0];", `override a = 64; override c = 1; var<workgroup> w: array<u32, ${length}>;`);

/** Each function passes both halves of what it is given to the one before, so `f0` is called in every way. */
const halving = (levels: number, work: string): string =>
  shader(
    `f${levels}(&s);`,
    `${doubling(levels)} var<private> s: S${levels};
    fn f0(p: ptr<private, S0>) { ${work} }
    ${list(levels, (i) => `fn f${i + 1}(p: ptr<private, S${i + 1}>) { f${i}(&p.a); f${i}(&p.b); }`)}`,
  );

const TABLE = `array(${list(4000, (i) => `${i % 10}`, ",")})`;
const BUFFER = "@group(0) @binding(1) var<storage, read_write>";

/** These give output on every route, which is at most a small multiple of their own size. */
export const HARMLESS: Readonly<Record<string, () => string>> = {
  "a tree of constants": () => shader(`x = s26${".a".repeat(27)};`, doubling(26) + doubled("s", 26)),
  "a tree of constants, used whole": () =>
    shader(`var v = s26; v${".b".repeat(27)} = x; x = v${".a".repeat(27)};`, doubling(26) + doubled("s", 26)),
  "a tree of zeros": () =>
    shader(`p${".a".repeat(29)} = x;`, `${doubling(28)} ${doubled("s", 28, "0, 0")} var<private> p = s28;`),
  "a tree of local constants": () => shader(`${doubled("s", 26)} var v = s26; x = v${".a".repeat(27)};`, doubling(26)),
  "a tree of lets": () =>
    shader(`${doubled("s", 26, "1, 2", "let")} var v = s26; x = v${".a".repeat(27)};`, doubling(26)),
  "two equal trees": () =>
    shader(
      `var v = s28; if x > 0 { v = t28; } x = f(v, x) + f(s28, x) + f(t28, x);`,
      `${doubling(28) + doubled("s", 28) + doubled("t", 28)}
      fn f(s: S28, i: u32) -> u32 { return array(s${".a".repeat(28)}, s${".b".repeat(28)})[i].a; }`,
    ),
  "braided abstract arrays": () => shader(`x = u32(a27${"[x]".repeat(28)} + b27${"[x]".repeat(28)});`, braided(27)),
  "a part of a table, used often": () => shader("x += u32(t[0][x]);".repeat(1000), `const t = array(${TABLE});`),
  "a table under many names": () => shader("", `const t = ${TABLE}; ${list(1000, (i) => `const t${i} = t;`)}`),
  "a table that is converted often": () =>
    shader("f(t);".repeat(1000), `const t = ${TABLE}; fn f(a: array<f32, 4000>) { io[2] = u32(a[io[3]]); }`),
  "a huge type, declared often": () => shader("{ var v: S29; }".repeat(1000), doubling(29, "a: u32")),
  "many small copies in a buffer": () =>
    shader("a=b;".repeat(1000), `${doubling(7)} ${BUFFER} a: S7; @group(0) @binding(2) var<storage> b: S7;`),
  "divisions in a length": () => sizedBy(`a${"/c".repeat(200)}`),
  "divisors in a length": () => sizedBy(`${"a%(".repeat(200)}c${")".repeat(200)}`),
  "shifts in a length": () => sizedBy(`${"u32(a)<<(".repeat(200)}u32(c)${")".repeat(200)}`),
  "conditions in a length": () =>
    sizedBy(`select(1, 2, ${list(200, (i) => `(a/(c+${i}) + a%(c-${i}) > 0 &&`)} true${")".repeat(200)})`),
  "copies of small structures": () =>
    shader(
      `var a: S5; var b: S5; a${".a".repeat(6)} = x; ${"a=b;b=a;".repeat(500)} x = a${".b".repeat(6)};`,
      doubling(5),
    ),
  "calls that double": () =>
    shader(
      "x = f60(x);",
      `fn f0(a: u32) -> u32 { return a + io[2]; } ${list(60, (i) => `fn f${i + 1}(a: u32) -> u32 { return f${i}(f${i}(a)); }`)}`,
    ),
  "a long case, called often": () =>
    shader(
      "f(x);".repeat(1000),
      `fn f(a: u32) { switch a { case ${list(2000, (i) => `${i}`, ",")} { io[2] = 1; } default {} } }`,
    ),
};

/** These meet a limit on some route. */
export const EXCESSIVE: Readonly<Record<string, () => string>> = {
  "copies in a buffer": () =>
    shader("b[0] = b[1]; b[1] = b[0];".repeat(5), `${doubling(14, "a: u32, b: vec3u")} ${BUFFER} b: array<S14, 2>;`),
  "copies through a view": () =>
    shader(
      `let p = bufferView<S12>(&b, x); let v = *p; ${"*p=v;".repeat(100)}`,
      `${doubling(12)} ${BUFFER} b: buffer;`,
    ),
  "halves through a view": () =>
    `enable f16; ${shader(`let p = bufferView<array<mat4x4h, 8>>(&b, x); let v = *p; ${"*p=v;".repeat(500)}`, `${BUFFER} b: buffer;`)}`,
  "workgroup memory of many parts": () => shader("_ = &w;", `${doubling(26, "a: atomic<u32>")} var<workgroup> w: S26;`),
  "workgroup memory for many entry points": () =>
    `${doubling(10, "a: array<u32, 2>")} var<workgroup> w: S10; ${entryPoints(100, "_ = &w;")}`,
  "many ways to pass a pointer": () => halving(24, "p.a++;"),
  "a long function for many pointers": () => halving(14, "p.a /= p.b;".repeat(200)),
  "a long pointer, used often": () =>
    shader(`var a: A250; let p = &a${"[x]".repeat(250)}; ${"*p+=*p;".repeat(1000)}`, nestedArrays(250)),
  "a long pointer, passed to a function that uses it often": () =>
    shader(
      `var a: A250; f(&a${"[x]".repeat(250)});`,
      `${nestedArrays(250)} fn f(p: ptr<function, u32>) { ${"*p+=*p;".repeat(1000)} }`,
    ),
  "an abstract array that no type can hold": () => shader("let v = a100;", braided(100)),
  "a long name, spelled often": () => {
    const name = "n".repeat(30_000);
    return shader("{ var v: A; }".repeat(2000), `struct ${name} { a: u32 } alias A = ${name};`);
  },
  "a long name, spelled often in one expression": () => {
    const name = "n".repeat(40_000);
    return shader(`_ = array(A(x), ${"A(),".repeat(16_000)});`, `struct ${name} { a: u32 } alias A = ${name};`);
  },
  "a deep type in many members": () => `${nestedArrays(250)} struct S { ${list(300, (i) => `m${i}: A250,`)} }`,
  "inputs for many entry points": () =>
    `struct In { ${list(1000, (i) => `@location(${i}) m${i}: f32,`)} } ${list(1000, (i) => `@fragment fn e${i}(i: In) {}`)}`,
  "initializers for many entry points": () =>
    `override o0 = 1.0; ${list(1000, (i) => `override o${i + 1} = o${i} * 2;`)} ${entryPoints(800, "_ = o1000;")}`,
  "bindings for many entry points": () =>
    `${list(700, (i) => `@group(0) @binding(${i}) var<uniform> g${i}: u32;`)}
    fn f() { ${list(700, (i) => `_ = g${i};`)} } ${entryPoints(1500, "f();")}`,
};

/** `%S0` holds a row-major matrix, and each of `%S1` to `%S${levels}` has two of the one before. */
function rowMajorCopies(levels: number, copies: number): Uint32Array {
  const top = `S${levels}`;
  return fixture({
    annotations: `OpMemberDecorate %S0 0 Offset 0\nOpMemberDecorate %S0 0 RowMajor\nOpMemberDecorate %S0 0 MatrixStride 16
      ${list(levels, (i) => `OpMemberDecorate %S${i + 1} 0 Offset 0\nOpMemberDecorate %S${i + 1} 1 Offset ${32 << i}`)}
      OpDecorate %${top} Block\n${bound("a", 0)}\n${bound("b", 1)}`,
    declarations: `%S0 = OpTypeStruct %mat2v2float\n${list(levels, (i) => `%S${i + 1} = OpTypeStruct %S${i} %S${i}`)}
      %a = OpVariable %_ptr_StorageBuffer_${top} StorageBuffer\n%b = OpVariable %_ptr_StorageBuffer_${top} StorageBuffer`,
    body: "OpCopyMemory %a %b\n".repeat(copies),
  });
}

function constantTree(levels: number, opcode: string, leaf: string): Uint32Array {
  return fixture({
    annotations: "OpDecorate %spec SpecId 0",
    declarations: `%spec = OpSpecConstant %uint 1\n%S0 = OpTypeStruct %uint %uint\n%s0 = ${opcode} %S0 ${leaf} ${leaf}
      ${list(levels, (i) => `%S${i + 1} = OpTypeStruct %S${i} %S${i}\n%s${i + 1} = ${opcode} %S${i + 1} %s${i} %s${i}`)}
      %p = OpVariable %_ptr_Private_S${levels} Private`,
    body: `OpStore %p %s${levels}`,
  });
}

/** Each function passes on its pointers twice, with another global in place of one of them. */
function aliasedCalls(levels: number): Uint32Array {
  const call = (level: number, global: string): string =>
    `%r${level}${global} = OpFunctionCall %void %f${level - 1} ${list(levels, (i) => (i === level - 1 ? `%${global}` : `%p${level}_${i}`), " ")}`;
  const fn = (level: number): string => `%f${level} = OpFunction %void None %F
    ${list(levels, (i) => `%p${level}_${i} = OpFunctionParameter %_ptr_Private_uint`)}
    %l${level} = OpLabel
    ${level > 0 ? `${call(level, "g")}\n${call(level, "h")}` : "OpStore %p0_0 %uint_1\n".repeat(100)}
    OpReturn\nOpFunctionEnd`;
  return fixture({
    declarations: `%F = OpTypeFunction %void ${"%_ptr_Private_uint ".repeat(levels)}
      %g = OpVariable %_ptr_Private_uint Private\n%h = OpVariable %_ptr_Private_uint Private\n${list(levels + 1, fn)}`,
    body: `%r = OpFunctionCall %void %f${levels} ${"%g ".repeat(levels)}`,
  });
}

function wideOutput(returns: number): Uint32Array {
  const exit = (i: number): string =>
    `OpSelectionMerge %m${i} None\nOpBranchConditional %c %t${i} %m${i}\n%t${i} = OpLabel\nOpReturn\n%m${i} = OpLabel`;
  return fixture({
    stage: "Fragment",
    annotations: "OpDecorate %c SpecId 0\nOpDecorate %out Location 0",
    declarations: `%c = OpSpecConstantTrue %bool\n%A = OpTypeArray %float %uint_1000
      %out = OpVariable %_ptr_Output_A Output`,
    body: list(returns, exit),
  });
}

/** SPIR-V shares the parts of types and constants too. */
export const BINARIES: Readonly<Record<string, () => Uint32Array>> = {
  "a tree of constants": () => constantTree(26, "OpConstantComposite", "%uint_1"),
  "a tree of specialization constants": () => constantTree(15, "OpSpecConstantComposite", "%spec"),
  "a taller tree of specialization constants": () => constantTree(26, "OpSpecConstantComposite", "%spec"),
  "a chain of specialized insertions": () =>
    fixture({
      annotations: "OpDecorate %c SpecId 0",
      declarations: `%c = OpSpecConstant %uint 1\n%A = OpTypeArray %uint %uint_60000\n%a0 = OpConstantNull %A
        ${list(200, (i) => `%a${i + 1} = OpSpecConstantOp %A CompositeInsert %c %a${i} ${i}`)}
        %p = OpVariable %_ptr_Private_A Private`,
      body: "OpStore %p %a200",
    }),
  "a deep tree of specialization constants": () => {
    const parts = (name: string, i: number): string => `%${name}${i} `.repeat(i > 215 ? 2 : 1);
    return fixture({
      annotations: "OpDecorate %s0 SpecId 0",
      declarations: `%s0 = OpSpecConstant %uint 1\n%S1 = OpTypeStruct %uint\n%s1 = OpSpecConstantComposite %S1 %s0
        ${list(229, (i) => `%S${i + 2} = OpTypeStruct ${parts("S", i + 1)}\n%s${i + 2} = OpSpecConstantComposite %S${i + 2} ${parts("s", i + 1)}`)}
        %p = OpVariable %_ptr_Private_S230 Private`,
      body: "OpStore %p %s230\n".repeat(20),
    });
  },
  "a chain of specialized divisions": () =>
    fixture({
      annotations: "OpDecorate %d0 SpecId 0",
      declarations: `%d0 = OpSpecConstant %int 1\n${list(500, (i) => `%d${i + 1} = OpSpecConstantOp %int ${i % 2 ? "SDiv" : "SMod"} %d${i} %d${i}`)}
        %p = OpVariable %_ptr_Private_int Private`,
      body: "OpStore %p %d500",
    }),
  "a large copy of row-major matrices": () => rowMajorCopies(24, 1),
  "many copies of row-major matrices": () => rowMajorCopies(7, 1000),
  "many ways for arguments to alias": () => aliasedCalls(20),
  "a wide output and many returns": () => wideOutput(500),
};
