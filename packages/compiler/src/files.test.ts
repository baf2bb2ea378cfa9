import { LIMITS } from "@nanoshade/ir";
import { check, compile, formatDiagnostics, loadShader, reflect, run } from "nanoshade";
import { disassemble } from "nanoshade/spirv";
import { generateWgsl } from "nanoshade/testing";
import * as small from "nanoshade/wgsl";
import { expect, test } from "vitest";

const files = (...texts) => texts.map((text, i) => ({ file: `${"abc"[i] ?? i}.wgsl`, text }));
const places = (source) => check(source).map(({ file, line, column }) => `${file}:${line}:${column}`);

const MAIN = "@compute @workgroup_size(1) fn main() {\n  data[0] = pick(data[0]);\n}";
const DATA = "@group(0) @binding(0) var<storage, read_write> data: array<u32, 2>;";
const PICK = "fn pick(i: u32) -> u32 {\n\n  return data[i] + 1;\n}";
const job = (...words) => ({ bindings: [{ group: 0, binding: 0, data: Uint32Array.from(words) }] });

test("a program that is cut into files between its declarations is the same program", () => {
  for (let seed = 0; seed < 8; seed++) {
    const text = compile(generateWgsl(seed), { to: "wgsl" }).output;
    const parts = files(...text.split(/(?<=\n\n)(?=\S)/));
    expect(parts.length).toBeGreaterThan(1);
    for (const to of ["wgsl", "spirv"]) expect(compile(parts, { to }).output).toEqual(compile(text, { to }).output);
    expect(reflect(parts)).toEqual(reflect(text));
  }
});

test("nanoshade/wgsl takes files too", () => {
  const source = files(MAIN, DATA, PICK);
  expect(small.check(source)).toEqual([]);
  expect(small.reflect(source)).toEqual(reflect(source));
  expect(small.compile(source, { to: "wgsl" }).output).toBe(compile(source, { to: "wgsl" }).output);
});

test.each([
  ["/* open", "1:1"],
  ["fn f() {", "1:8"],
  ["const x = 1", "1:11"],
  ["\nconst x = 012;", "2:11"],
  ["const é = #;", "1:11"],
  ["const x = 1;\0", "1:13"],
  ["const x = y;", "1:11"],
  ["\uFEFFconst x = y;", "1:11"],
  ["const x = 1; enable f16;", "1:14"],
])("%j is an error in its own file", (text, place) => {
  expect(places(files("const before = 1;\n", text, "fn after() { /* */ }"))).toEqual([`b.wgsl:${place}`]);
});

test("an error in one file hides none in the next, up to the limit", () => {
  expect(places(files("/*", "", "fn"))).toEqual(["a.wgsl:1:1", "c.wgsl:1:1"]);
  expect(check(files(...Array(100).fill("?")))).toHaveLength(check("fn f() { 1 }".repeat(100)).length);
});

test("each file may start with a byte order mark and directives, which cover the module", () => {
  expect(check(files("\uFEFFenable f16;\nconst a = 1h;", "const b = 2h;", "\uFEFFenable f16;"))).toEqual([]);
  expect(places(files(...["off", "error"].map((level) => `diagnostic(${level}, derivative_uniformity);`)))).toEqual([
    "b.wgsl:1:1",
  ]);
});

test("a duplicate declaration shows both files", () => {
  const source = files("\uFEFFconst x = 1;", "// b\nfn x() {}");
  const diagnostics = check(source);
  expect(diagnostics).toMatchObject([{ file: "b.wgsl", offset: 8, notes: [{ file: "a.wgsl", offset: 7 }] }]);
  expect(formatDiagnostics(diagnostics, { source }).split("\n")).toEqual([
    "b.wgsl:2:4: error: 'x' is already declared",
    " 2 | fn x() {}",
    "   |    ^",
    "a.wgsl:1:7: note: the first declaration is here",
    " 1 | const x = 1;",
    "   |       ^",
  ]);
  expect(() => compile(source, { to: "spirv" })).toThrow("b.wgsl:2:4: 'x' is already declared");
});

test("a text with no name gives no file", () => {
  expect(check("const x = y;")[0]).not.toHaveProperty("file");
  expect(run(MAIN + DATA + PICK, job(9, 0)).reports[0]).not.toHaveProperty("file");
});

test("the limit covers all the files together", () => {
  const half = " ".repeat(LIMITS.sourceLength / 2 + 1);
  expect(check(files(half, half))).toMatchObject([{ code: "limit" }]);
});

test("a run names the file of each report and error", () => {
  expect(run(files(MAIN, DATA, PICK), job(9, 0)).reports).toMatchObject([
    { kind: "out-of-bounds", file: "c.wgsl", line: 3 },
  ]);
  const endless = files(MAIN, DATA, "fn pick(i: u32) -> u32 { while data[1] == 0 {} return i; }");
  const { output } = compile(endless, { to: "spirv", debug: true });
  for (const shader of [endless, output])
    expect(() => run(shader, { ...job(0, 0), fuel: 1000 })).toThrow(/^c\.wgsl:1:/);
});

test("a loaded shader does not see later changes to the list", () => {
  const source = files(MAIN, DATA, PICK);
  const shader = loadShader(source);
  source.reverse();
  expect(shader.run(job(9, 0)).reports[0].file).toBe("c.wgsl");
});

test("each OpLine names its own file", () => {
  const text = disassemble(compile(files(MAIN, DATA, PICK), { to: "spirv", debug: true }).output);
  const names = new Map([...text.matchAll(/(%\w+) = OpString "(.*)"/g)].map(([, id, name]) => [id, name]));
  const lines = new Set([...text.matchAll(/OpLine (%\w+) (\d+)/g)].map(([, id, line]) => `${names.get(id)}:${line}`));
  expect([...lines].sort()).toEqual(["a.wgsl:1", "a.wgsl:2", "c.wgsl:1", "c.wgsl:3"]);
});

test.each([
  [[], "at least one { file, text }"],
  [["fn f() {}"], "item 0 of the list of files must be { file, text }"],
  [[...files(""), null], "item 1 of the list of files must be"],
  [[{ text: "" }], "needs a name, as its 'file'"],
  [[{ file: "a", txt: "" }], "'txt'"],
  [[{ file: "a", text: new Uint8Array(1) }], "the 'text' of 'a' must be a string"],
  [[...files(""), ...files("")], "has 'a.wgsl' twice"],
])("%j is refused", (source, message) => {
  for (const call of [
    (list) => compile(list, { to: "wgsl" }),
    check,
    reflect,
    run,
    loadShader,
    small.check,
    small.reflect,
  ]) {
    expect(() => call(source)).toThrow(TypeError);
    expect(() => call(source)).toThrow(message);
  }
});
