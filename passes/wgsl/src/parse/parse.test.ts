import { pipeline } from "@nanoshade/pipeline";
import { expect, test } from "vitest";
import { messages } from "../../../../test/support/listing.ts";
import { parse } from "./parse.ts";

const syntaxOf = (source) => pipeline(parse).run(source).output;
const prefixForm = (expression) => parse.to.print(syntaxOf(`const x = ${expression};`)).match(/initializer: (.*)/)[1];

test.each([
  ["a + b * c - d", "(- (+ a (* b c)) d)"],
  ["a < b || c > d", "(|| (< a b) (> c d))"],
  ["f(a < b, c > (d))", "(f (a<b, c> d))"],
  ["f(a < (b), (c > d))", "(f (< a b) (> c d))"],
  ["array<vec2<u32>, (8 >> 2)>()", "(array<vec2<u32>, (>> 8 2)>)"],
  ["vec2<u32>(a)>=vec2<u32>(b)", "(>= (vec2<u32> a) (vec2<u32> b))"],
  ["a[b < c] > d", "(> (index a (< b c)) d)"],
  ["a--b", "(- a (- b))"],
  ["-*p.x[1]", "(- (* (index (.x p) 1)))"],
  ["1 /* a /* nested */ comment */ + // to the line's end\r 2", "(+ 1 2)"],
  ["Δέλτα\u200e+\u2028𐰓𐰏𐰇", "(+ Δέλτα 𐰓𐰏𐰇)"],
  ["0x1f + 0x1.fp-2f + 0x.8 + 1.e3h + 0f + .5", "(+ (+ (+ (+ (+ 0x1f 0x1.fp-2f) 0x.8) 1.e3h) 0f) .5)"],
])("reads %j", (expression, expected) => {
  expect(prefixForm(expression)).toBe(expected);
});

test("finds template lists wherever they fall in a long list", () => {
  for (let before = 0; before < 30; before++) {
    const list = prefixForm(`f(${"a, ".repeat(before)}array<u32, 2>(b, c), d < e, g)`);
    expect(list).toBe(`(f ${"a ".repeat(before)}(array<u32, 2> b c) (< d e) g)`);
  }
});

test.each([
  ["const x = 1\nconst y = 2;", "1:11 expected ';', but found 'const'"],
  ["const x = a & b | c;", "1:17 mixing '&' and '|' needs parentheses"],
  ["const x = a == b == c;", "1:18 mixing '==' and '==' needs parentheses"],
  ["const x = 012;", "1:11 an integer cannot start with 0: WGSL has no octal"],
  ["const target = 1;", "1:7 'target' is a reserved word"],
  ["const __x = 1;", "1:7 a name cannot start with two underscores"],
  ["/* /* */ const x = 1;", "1:1 this comment is never closed"],
  ["fn f() {", "1:8 expected '}', but found the end of the file"],
  ["fn f() { float x = 1; }", "1:10 'float x' is not WGSL: declarations are written 'var x: …'"],
  ["const x = a ? b : c;", "1:13 unexpected '?': write 'c ? a : b' as 'select(b, a, c)'"],
  [
    "#include <a>",
    "1:1 unexpected '#': WGSL has no preprocessor, so read it as WESL: give 'from: wesl', from nanoshade/wesl",
  ],
  ["#version 450", "1:1 this is GLSL, not WGSL: compile it to SPIR-V first"],
  ["\uFEFFconst x = 1;", "1:1 WGSL cannot have a byte order mark: decode the file with TextDecoder, which drops it"],
  ["c\0o\0n\0", "1:2 this is not UTF-8 text: is it UTF-16, or a binary file?"],
  ["const x = 1; enable f16;", "1:14 directives must come before all declarations"],
  ["fn f() { loop { break if true; } }", "1:17 'break if' must be the last statement of a 'continuing' block"],
])("rejects %j", (source, message) => {
  expect(messages(source)).toEqual([message]);
});

test.each([
  ["parentheses", `const x = ${"(".repeat(1e5)}1${")".repeat(1e5)};`],
  ["operators", `const x = 1${" + 1".repeat(1e5)};`],
  ["prefixes", `const x = ${"!".repeat(1e5)}true;`],
  ["accesses", `const x = a${".x".repeat(1e5)};`],
  ["types", `alias A = ${"array<".repeat(1e5)}u32${">".repeat(1e5)};`],
  ["braces", `fn f() ${"{".repeat(1e5)}${"}".repeat(1e5)}`],
  ["else if", `fn f() { if true {}${" else if true {}".repeat(1e5)} }`],
])("refuses too many nested %s with a located error", (_, source) => {
  expect(messages(source)).toEqual([expect.stringMatching(/^1:\d+ .* more than \d+/)]);
});

test("goes on at the next function or structure, with no error that follows from the last", () => {
  const source = "fn a() { if x { let y = ; } }\nfn b() {}\nstruct S { m u32 }\n@fragment fn c() { return 1 2; }";
  expect(messages(source).map((message) => message.split(" ")[0])).toEqual(["1:25", "3:14", "4:27"]);
});
