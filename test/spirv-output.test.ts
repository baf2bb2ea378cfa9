import { compile } from "nanoshade";
import { disassemble } from "nanoshade/spirv";
import { expect, test } from "vitest";
import { instructionsOf } from "./support/listing.ts";

const withOpcode = (instructions, opcode) => instructions.filter((words) => words.includes(opcode));
const capabilities = (source, options) =>
  withOpcode(instructionsOf(source, options), "OpCapability").map((words) => words[1]);

test("each OpPhi of a && (b || c) names the block that its value really comes from", () => {
  const code = instructionsOf("fn f(a: bool, b: bool, c: bool) -> bool { return a && (b || c); }", { debug: true });
  const [entry, testB, takeC, innerMerge, outerMerge] = withOpcode(code, "OpLabel").map(([id]) => id);
  const branches = code
    .filter(([opcode]) => opcode.startsWith("OpBranch"))
    .map((words) => words.slice(words.length > 2 ? 2 : 1));
  expect(branches).toEqual([[testB, outerMerge], [takeC, innerMerge], [innerMerge], [outerMerge]]);

  const [inner, outer] = withOpcode(code, "OpPhi");
  expect(inner.slice(3)).toEqual(["%b", testB, "%c", takeC]);
  // The right side starts in one block and ends in another: it is the last that counts.
  expect(outer.slice(3)).toEqual(["%a", entry, inner[0], innerMerge]);
  expect(withOpcode(code, "OpReturnValue")).toEqual([["OpReturnValue", outer[0]]]);
  expect(withOpcode(code, "OpVariable")).toEqual([]);
});

test("every OpVariable of a function stands at the start of its first block", () => {
  const code =
    instructionsOf(`fn g(i: u32) -> u32 { if i > 0 { var late = array(i, 2); return late[i]; } return array(i, i)[i]; }
    @compute @workgroup_size(1) fn main() { for (var i = 0u; i < 4; i++) { var n = g(i); loop { var m = n; continuing { var k = m; break if k > 0; } } } }`);
  const opcodes = code
    .slice(code.findIndex((words) => words[1] === "OpFunction"))
    .map((words) => words.find((word) => word.startsWith("Op")));
  const functions = opcodes.join(" ").split(" OpFunctionEnd").filter(Boolean);
  expect(functions.map((fn) => fn.match(/OpVariable/g).length)).toEqual([4, 2]);
  for (const fn of functions)
    expect(fn).toMatch(/^ ?OpFunction( OpFunctionParameter)* OpLabel( OpVariable)+(?!.*OpVariable)/);
});

test("declares each type and constant once", () => {
  const code = instructionsOf(
    "fn f(a: array<f32, 2>, b: array<f32, 1 + 1>) -> f32 { return a[0] * 2 + b[1] * 2.0f + vec2(2f, a[1]).x - 0.0 + -0.0; }",
  );
  const declarations = code
    .filter((words) => /^Op(Type|Constant)/.test(words[1]))
    .map((words) => words.slice(1).join(" "));
  expect(new Set(declarations).size).toBe(declarations.length);
  expect(declarations.filter((text) => text.startsWith("OpConstant %float"))).toEqual(
    ["2", "0", "-0"].map((n) => `OpConstant %float ${n}`),
  );
});

test.each([
  ["@group(0) @binding(0) var<storage> unused: f16;", "", []],
  ["", "_ = dpdxFine(1.0);", ["DerivativeControl"]],
  ["", "discard;", ["DemoteToHelperInvocation"]],
  ["", "_ = subgroupAdd(1);", ["GroupNonUniformArithmetic"]],
  ["@group(0) @binding(0) var<uniform> h: f16;", "_ = h + h;", ["Float16", "UniformAndStorageBuffer16BitAccess"]],
  ["@group(0) @binding(0) var t: texture_1d<f32>;", "_ = textureDimensions(t);", ["Sampled1D", "ImageQuery"]],
  [
    "@group(0) @binding(0) var<storage> s: array<u32>; fn g(p: ptr<storage, u32>) -> u32 { return *p; }",
    "_ = g(&s[1]);",
    [],
  ],
])("%s %s needs only %j", (declarations, body, needed) => {
  expect(capabilities(`enable f16, subgroups; ${declarations} @fragment fn main() { ${body} }`)).toEqual([
    "Shader",
    ...needed,
  ]);
});

test.each([
  [undefined, 0x10300, 0],
  ["1.4", 0x10400, 1],
  ["1.6", 0x10600, 1],
])("version %s has the right header and interface", (spirvVersion, word, listed) => {
  const source = "var<private> n: u32; fn g() { n++; } @fragment fn main() { g(); }";
  expect(compile(source, { to: "spirv", spirvVersion }).output[1]).toBe(word);
  expect(withOpcode(instructionsOf(source, { spirvVersion }), "OpEntryPoint")[0].slice(4)).toHaveLength(listed);
});

test("has names and lines only on request", () => {
  const source = "struct S { m: u32 }\n@fragment fn main() {\n  var counter: S;\n  counter.m++;\n}";
  expect(instructionsOf(source).flat().join(" ")).not.toMatch(/OpName|OpLine|OpString/);
  const code = instructionsOf(source, { debug: true, file: "a.wgsl" });
  expect(code.flat()).toEqual(expect.arrayContaining(['"a.wgsl"', '"S"', '"m"', '"counter"']));
  expect(withOpcode(code, "OpLine").map((words) => words.slice(2).join(":"))).toEqual(["2:14", "3:3", "4:3"]);
});

test("sizes one workgroup by the built-in, and several by LocalSizeId", () => {
  const entry = (name) => `@compute @workgroup_size(n) fn ${name}() {}`;
  const text = (...names) =>
    instructionsOf(`override n = 8; ${names.map(entry).join(" ")}`)
      .flat()
      .join(" ");
  expect(text("a")).toContain("BuiltIn WorkgroupSize");
  expect(text("a", "b").match(/LocalSizeId|WorkgroupSize/g)).toEqual(["LocalSizeId", "LocalSizeId"]);
});

test("gives the same words every time", () => {
  const source =
    "@group(0) @binding(0) var<storage, read_write> a: array<i32>; @compute @workgroup_size(1) fn main() { a[1] /= a[2]; }";
  expect(compile(source, { to: "spirv" }).output).toEqual(compile(source, { to: "spirv" }).output);
});

test("a binding that only an unused pointer names is still used", () => {
  const source = `@group(0) @binding(7) var<storage> data: array<vec2u>;
    @compute @workgroup_size(1) fn main() { let all = &data; let first = &all[0]; }`;
  expect(disassemble(compile(source, { to: "spirv" }).output)).toMatch(/Binding 7.*OpAccessChain/s);
});
