import { describe, expect, test } from "vitest";
import { expand } from "./preprocessor.fixture.ts";

/** `;` stands for a line break. */
const lines = (text) => text.replaceAll(";", "\n");
const among = (files) => ({ include: (path) => files[path] && lines(files[path]) });

function errorOf(...args) {
  try {
    expand(...args);
  } catch (error) {
    return error.diagnostics[0];
  }
  throw new Error("it was accepted");
}

const places = (error) =>
  [error, ...error.notes].map((each) => `${each.file}:${each.line}:${each.column} ${each.message}`);

test.each([
  ["#define A B + 1;#define B 2;A", "2 + 1"],
  ["#define A (x);A(1)", "( x ) ( 1 )"],
  ["#define F(a, b) b a;F((1, 2), 3) F(,) F + F;(4,;5)", "3 ( 1 , 2 ) F + 5 4"],
  ["#define F() 1;F() F( )", "1 1"],
  ["#define A A B;#define B A;A B", "A A A B"],
  ["#define F(x) x F;F(1)(2)", "1 F ( 2 )"],
  ["#define F(x) [x];#define G F;G(G(1))", "[ [ 1 ] ]"],
  ["#define f(a) a*g;#define g(a) f(a);f(2)(9)", "2 * 9 * g"],
  ["#define ID(x) x;#define A ID(A);A ID(A)", "A A"],
  ["#define OPEN F(;#define F(x) <x>;OPEN 1)", "< 1 >"],
  ["#define PAIR 1, 2;#define F(a, b) b;#define G(x) F(x);G(PAIR)", "2"],
  ["#define E;#define F(x) x;F E (1)", "F ( 1 )"],
  ["#define F(x) x;F(;#ifdef F;1;#else;2;#endif;)", "1"],
  ["#define A 1;#define A /* */ 1;A;#undef A;A", "1 A"],
  [
    "#define A 1;#define AB 2;#define J(a, b) a ## b;#define K(a, b) J(a, b);J(A, B) K(A, B) J(,A) J(x y,) J(<,<)",
    "2 1B 1 x y <<",
  ],
  ["#define J(a, b, c) 0 a ## b ## c;J(1,,3) J(,,) J(,2,3)", "0 13 0 0 23"],
  ["#if 0;#bad ' é;#if;#else x;#endif;#elif 1;a;#elif 1 / 0;b;#else;c;#endif", "a"],
  ["#if 0;/*;#endif;*/ #else;a;#endif", "a"],
  ["#if 1 + 2 * 3 == 7 && -7 / 2 == -3 && (1 << 31) < 0 && 010 + 0x10 == 24 && ~0 == -1;a;#endif", "a"],
  ["#if 1 || 1 / 0;a;#endif;#if NOTHING;b;#endif", "a"],
  ["#define A;#define HAS defined(A);#if defined A && !defined(B) && HAS;a;#endif", "a"],
  ["a /*;*/ # b;  /**/ # define c 1;#;c // c", "a # b 1"],
  ["#def\\;ine A 1\\;2;A // \\;A;__LINE__", "12 6"],
  ["\uFEFF#define A \\\r\n1\r\nA\r__LINE__", "1 4"],
  ['#define L __LINE__;L;#line 10 + 1 3;L __FILE__;#line 20 "x";L BUILT_IN', "2 11 3 20 7"],
  ["#define F(x) __LINE__ x;F(__LINE__;)", "3 2"],
  ["#pragma anything at all;a", "a"],
])("%j gives %j", (text, expected) => expect(expand(lines(text))).toBe(expected));

test.each([
  ["#defin A", "1:2: there is no directive '#defin': did you mean 'define'?"],
  ["#define", "1:2: expected the name of a macro in '#define', but found the end of the line"],
  ["#define F(a, a)", "1:14: the macro has two parameters named 'a'"],
  ["#define A 1+1;#define A 1 + 1", "2:9: 'A' is already defined as something else"],
  ["#define OURS_A", "cannot start with 'OURS_'"],
  ["#undef BUILT_IN", "'BUILT_IN' is predefined"],
  ["#define F(a) a;F(1, 2)", "2:1: the macro 'F' takes 1 argument, but is given 2"],
  ["#define F(a) a;F((1)", "2:1: the arguments of the macro 'F' are never closed"],
  ["#define J(a) a ##", "'##' needs a token on each side"],
  ["#define J(a, b) a ## b;J(/, /)", "which do not make one token"],
  [";#if 0;#if 1;#endif", "2:2: this '#if' has no '#endif'"],
  ["#if 1;#else;#elif 1;#endif", "3:2: '#elif' cannot follow '#else'"],
  ["#endif", "this '#endif' has no '#if'"],
  ["#if 1 2;#endif", "1:7: expected the end of the line in '#if', but found '2'"],
  ["#if 1.5;#endif", "only with integers"],
  ["#if 1 % 0;#endif", "1:7: this divides by zero"],
  ["#error  no  way(1)", "1:2: #error no way(1)"],
  ["a\\;b /* c", "2:3: this comment is never closed"],
  ["#include a", `expected "path" or <path>`],
  ['#include "a"', "1:10: cannot include 'a': give the option 'include'"],
])("%j says %j", (text, message) => expect(() => expand(lines(text))).toThrow(message));

test("a dialect chooses its rules", () => {
  const strict = { hasLaxConditions: false, pastes: false };
  expect(() => expand(lines("#if A;#endif"), {}, strict)).toThrow("write 'defined(A)'");
  expect(() => expand(lines("#define D defined(D);#if D;#endif"), {}, strict)).toThrow("cannot come out of a macro");
  expect(expand(lines("#if 0 && A;#endif;#define J a ## b;J"), {}, strict)).toBe("a ## b");
  const tokens = { name: /\p{L}+/uy, number: /\d+/y, operator: /->/y, nestsComments: true };
  expect(expand(lines("#define π 3;π /* /* */ */ ->"), {}, { tokens })).toBe("3 ->");
});

test("defines come before the first line", () => {
  const defines = { A: 1.5, B: true, C: false, D: "x\\", "F(x)": "x x" };
  expect(expand("A B C D F(2)", { defines })).toBe("1.5 1 C x \\ 2 2");
  expect(places(errorOf("#define A 2", { defines }))[1]).toBe("<defines>:1:9 the macro 'A' is defined here");
});

describe("#include", () => {
  test("reads a file each time, unless it is guarded or the dialect says once", () => {
    const options = among({ a: "a", b: "#pragma once;b", "c/d.h": "#ifndef C;#define C;#include <c/d.h>;c;#endif" });
    const text = lines('#define A "a";#include A;#include "b";#include <c/d.h>;').repeat(2);
    expect(expand(text, options)).toBe("a b c a");
    expect(expand(lines("#include <a>;#include <a>"), options, { includesOnce: true })).toBe("a");
  });

  test("tells the reader who asks, and takes its name for the file", () => {
    const include = (path, from) => ({ file: `${from}/${path}`, text: path === "a" ? '#include "b"' : "\n BAD" });
    expect(places(errorOf('\n#include "a"', { include }))).toEqual([
      "main/a/b:2:2 bad",
      "main/a:1:10 'main/a/b' is included here",
      "main:2:10 'main/a' is included here",
    ]);
  });

  test.each([false, true])("names a cycle, with includesOnce %s", (includesOnce) => {
    const options = among({ a: "#include <b>", b: "#include <a>" });
    expect(() => expand("#include <a>", options, { includesOnce })).toThrow(/includes itself: (a > b > a|b > a > b)$/);
  });

  test.each([
    [() => undefined, "there is no such file"],
    [async () => "", "cannot be asynchronous"],
    [() => JSON.parse("{"), "JSON"],
    [() => ({ file: "main", text: "" }), "two different files are named 'main'"],
    [() => "#if 1", "this '#if' has no '#endif'"],
  ])("locates a reader's failure %#", (include, message) =>
    expect(errorOf("#include <a>", { include })).toMatchObject({ line: 1, message: expect.stringContaining(message) }),
  );
});

test("an error in a macro is at its use, and one in an argument is at the argument", () => {
  expect(places(errorOf(lines("#define A BAD;#define F(x) x A;  F(1)")))).toEqual([
    "main:3:3 bad",
    "main:2:9 the macro 'F' is defined here",
  ]);
  expect(places(errorOf(lines("#define F(x) x;F(;BAD)")))).toEqual(["main:3:1 bad"]);
});

const levels = (line) => Array.from({ length: 60 }, (_, i) => line(i, i + 1)).join("\n");

test.each([
  ["doubling", `${levels((i, next) => `#define A${i} A${next} A${next}`)}\n#define A60\nA0`],
  ["doubling arguments", `#define F(x) x x\n${"F(".repeat(60)}1${")".repeat(60)}`],
  ["doubling a name", `${levels((i, next) => `#define F${i}(x) F${next}(x ## x)`)}\nF0(a)`],
  ["nested arguments", `#define F(x) x\n${"F(".repeat(300)}1${")".repeat(300)}`],
  ["a nested condition", `#if ${"-(".repeat(5000)}\n#endif`],
  ["doubling files", "#include <0>", { include: (n) => (n < 60 ? `#include <${Number(n) + 1}>\n`.repeat(2) : "") }],
  ["endless files", "#include <0>", { include: (n) => `#include <${n}0>` }],
  ["many files", "#include <0>", { include: (n) => (n.length < 60 ? `#include <${n}0>\n#include <${n}1>` : "") }],
])("%s meets a limit", (_, text, options = {}) => {
  const { code, line } = errorOf(text, options);
  expect([code, line > 0]).toEqual(["limit", true]);
});

test("long chains and deep conditionals need no stack", () => {
  const chain = Array.from({ length: 12_000 }, (_, i) => `#if 1\n#define A${i} A${i + 1}\n`).join("");
  expect(expand(`${chain}A0${"\n#endif".repeat(12_000)}`)).toBe("A12000");
});
