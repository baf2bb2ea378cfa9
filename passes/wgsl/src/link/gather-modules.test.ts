import { check, pipeline } from "nanoshade";
import { describe, expect, test } from "vitest";
import { needsLinking } from "./forms.ts";
import { gatherModules } from "./gather-modules.ts";
import { wesl } from "./language.ts";
import { link, optionsFor } from "./link.fixture.ts";

const TEXTS = {
  package: "const TOP = 9;",
  "package::math": "const ONE = 1; const TWO = ONE + ONE; const UNUSED = package::absent::x;",
  "package::fx::blur": "import super::super::math::TWO; const R = TWO + super::taps::N;",
  "package::fx::taps": "const N = 5;",
  "lib::mod": "const K = package::inner::K + 1;",
  "lib::inner": "const K = 40;",
};

test("names by its path each declaration that is used", () => {
  const { output } = pipeline(gatherModules).run("import package::math::TWO; const x = TWO;", optionsFor(TEXTS));
  expect(output.declarations.map(({ name }) => name.text)).toEqual(["::x", "package::math::TWO", "package::math::ONE"]);
  expect(output.declarations[0].initializer.text).toBe("package::math::TWO");
});

describe("imports", () => {
  test.each([
    ["import package::math::{ONE, TWO as B,};", "ONE + B", 3],
    ["import package::{math, fx::{taps::N, blur}};", "math::ONE + N + blur::R", 13],
    ["import {package::math as m, lib};", "m::TWO + lib::mod::K", 43],
    ["import super::math::ONE; import super::math::ONE;", "ONE + super::TOP", 10],
    ["import package::fx;", "fx :: /* c */ taps // d\n :: N", 5],
    ["", "array<i32, package::math::TWO>(3, 4)[package::math::ONE]", "4i"],
    ["const own = 6;", "package::main::own", 6],
    ["@if(false) import package::absent::x; @else import package::math::ONE as x;", "x", 1],
  ])("%s %s", (imports, expression, value) => {
    expect(link(`${imports} const result = ${expression};`, TEXTS)).toContain(`const result = ${value};`);
  });

  test("may go round in a circle, back to the root", () => {
    const texts = { "package::a": "import package::main::leaf; fn f() { leaf(); }" };
    expect(link("import package::a::f; fn g() { f(); } fn leaf() {}", texts)).toBe(
      "fn leaf() { } fn f() { leaf(); } fn g() { f(); }",
    );
  });

  test("bring the assertions and extensions of only those modules that are used", () => {
    const texts = { "package::a": "enable f16; const x = 1h;", "package::b": "const_assert 1 > 2; const y = 1;" };
    expect(link("import package::{a::x, b::y}; const z = x;", texts)).toMatch(/^enable f16;/);
    expect(link("import package::{a::x, b::y}; const z = y;", texts)).toMatch(/^package::b:1:14: /);
  });

  test("keep a module's diagnostic directive to its own functions", () => {
    const body = "(x: f32) { if x > 0 { _ = dpdx(x); } }";
    const texts = { "package::a": `diagnostic(off, derivative_uniformity); fn lax${body}` };
    const codesFor = (callee) =>
      check(`fn strict${body} @fragment fn main(@location(0) x: f32) { ${callee}(x); }`, {
        from: wesl,
        ...optionsFor(texts),
      }).map(({ code }) => code);
    expect([codesFor("package::a::lax"), codesFor("strict")]).toEqual([[], ["derivative_uniformity"]]);
  });

  test("keep two versions of a package apart", () => {
    const modules = (path, from) =>
      path === "old::m"
        ? "const v = lib::m::v;"
        : { file: `${from}/lib`, text: `const v = ${from === "old::m" ? 1 : 20};` };
    expect(link("const sum = old::m::v + lib::m::v;", {}, { modules })).toContain("const sum = 21;");
  });

  test("take constants from 'defines'", () => {
    const defines = { CENTER: "vec2f(0.5)", OTHER: "not ( parsed" };
    expect(link("@if(CENTER) import constants::CENTER; const x = CENTER.x;", {}, { defines })).toContain("x = 0.5f;");
  });

  test("warn of one that is not used and names nothing", () => {
    const diagnostics = check("import package::math::ONE; import package::maths::TWO;", {
      from: wesl,
      ...optionsFor(TEXTS),
    });
    expect(diagnostics).toMatchObject([{ severity: "warning", code: "import", column: 35 }]);
  });

  test.each([
    ["import package::no::f; fn g() { f(); }", "main.wesl:1:8: there is no module 'package::no'"],
    ["const x = package::math::TWOO;", "main.wesl:1:11: 'package::math' does not declare 'TWOO': did you mean 'TWO'?"],
    ["import package::math; const x = math;", "main.wesl:1:8: 'package::math' is a module, and not a declaration"],
    ["const x = super::super::y;", "main.wesl:1:11: 'super' leads out of the package"],
    ["const x = package::math::UNUSED;", "package::math:1:54: there is no module 'package::absent'"],
    [
      "const x = package::math::TWO + ONE;",
      "1:32: 'ONE' is not declared in this module: write 'import package::math::ONE;'",
    ],
    ["import package::math::ONE; const ONE = 1;", "1:34: 'ONE' is already imported"],
    ["import package::math::*;", "1:23: an import cannot have '*'"],
    ["import a::super::b;", "1:8: 'super' can only start a path"],
    ["const x = 1; import a::b;", "1:14: imports must come before all declarations"],
    ["const x = a::;", "1:12: '::' must stand between two names"],
    ["fn a::b() {}", "1:4: expected the name of a function"],
    ["const x = constants::N;", "1:11: there is no constant 'N'"],
  ])("refuse %s", (root, message) => expect(link(root, TEXTS)).toContain(message));

  test("do not blame the importer for a module that cannot be parsed", () => {
    expect(link("const x = a::f;", { a: "fn f( {} fn g() {}" })).toMatch(/^a:1:7: expected[^\n]*$/);
  });

  test("refuse constants that depend on each other", () => {
    expect(link("const a = package::b::b;", { "package::b": "const b = package::main::a;" })).toContain(
      "depends on itself: a -> b -> a",
    );
  });

  test("blame a reader that is missing, throws or is asynchronous", () => {
    const failing = () => {
      throw new Error("no disk");
    };
    expect([undefined, failing, async () => ""].map((modules) => link("const x = a::b;", {}, { modules }))).toEqual([
      "main.wesl:1:11: cannot read 'a': give the option 'modules', a function that reads files",
      "main.wesl:1:11: cannot read 'a': no disk",
      expect.stringContaining("cannot be asynchronous"),
    ]);
  });
});

describe("conditions", () => {
  const defines = { ON: true, OFF: false, ZERO: 0 };
  test.each([
    [
      "@if(OFF) const a = 1; @elif(ON && !(ZERO || UNSET)) const a = 2; @elif(ON) const a = 3; @else const a = 4;",
      "const a = 2;",
    ],
    ["const ON = 5; @if(ON,) const a = ON;", "const ON = 5; const a = 5;"],
    ["@if(OFF) enable nothing; @if(OFF) const_assert false; @compute @if(OFF) fn f() {}", ""],
    ["struct S { @if(OFF) a: f32, @size(8) @else b: i32, @if(OFF) c: f32 }", "struct S { @size(8) b: i32, }"],
    ["fn f(@if(OFF) a: f32, @if(ON) b: i32) { @if(OFF) a = 1; @else return; }", "fn f(b: i32) { return; }"],
    ["fn f() { @if(OFF) { @if(ON) a(); } @else if true { discard; } }", "fn f() { if true { discard; } }"],
    ["fn f(x: i32) { switch x { @if(OFF) case 1 {} @else default {} } }", "fn f(x: i32) { switch x { default: { } } }"],
    ["fn f() { loop { break; @if(OFF) continuing { g(); } } }", "fn f() { loop { break; } }"],
    ["fn f() { loop { break; @if(ON) continuing { @if(OFF) break if g(); } } }", "fn f() { loop { break; } }"],
    ["fn f(c: bool) { for (@if(OFF) var i = g(); c; @if(OFF) i++) {} }", "fn f(c: bool) { while c { } }"],
  ])("%s", (root, linked) => expect(link(root, {}, { defines })).toBe(linked));

  test.each([
    ["@if(ON) const a = 1; const b = 1; @else const c = 1;", "1:36: '@else' must come right after"],
    ["@if(ON) @if(ON) const a = 1;", "1:10: there can be only one condition"],
    ["@if(ON == 1) const a = 1;", "1:5: a condition is made of"],
    ["fn f() @if(ON) {}", "1:9: '@if' cannot stand here"],
    ["fn f() { @if(ON) }", "1:11: nothing follows this condition"],
    ["@size(4) const_assert true;", "1:2: this attribute cannot stand here"],
    ["struct S { @if(OFF) a: f32 }", "1:8: the conditions leave this structure with no member"],
    ["@if(OFF) fn f() { let; }", "1:22: expected a name"],
    ["@if(ON) const a = ON;", "1:19: 'ON' is not declared: for its value in 'defines', write 'constants::ON'"],
  ])("refuse %s", (root, message) => expect(link(root, {}, { defines })).toContain(message));
});

describe("directives", () => {
  const texts = {
    a: '\uFEFF#include "c"\r\nconst a = c;\r\n',
    b: 'enable f16;\n#include "c"\nimport package::m::N;\nconst b = c + N;',
    c: "const c = 1;",
    bad: "\r\nconst x = 1 +\r\n  true;",
    ping: '#include "pong"',
    pong: '#include "ping"',
    "package::m": "const N = 7;",
  };
  test.each([
    ['#include "a"\n#include "b"', "const c = 1; const a = 1; const b = 8; const N = 7;"],
    ["#define V(T) vec2<T>\nvar<private> x: array<V(f32), SIZE>;", "var<private> x: array<vec2f, 4>;"],
    ["#define ON true\n#if ON && SIZE > 3 && !OFF\nconst x = 0x1e+SIZE;\n#endif", "const x = 34;"],
    ["#define ON 1\n@if(ON && SIZE) const x = 1e+1;", "const x = 10.0;"],
    ["/* /* */\n#error no\n*/ const x = SIZE;", "const x = 4;"],
    ["#define N 1\nimport package::m; const x = N;", "const x = 1;"],
  ])("%j", (root, linked) => {
    const parts = (text) => text.split(/(?<=;) /).sort();
    expect(parts(link(root, texts, { defines: { SIZE: 4 } }))).toEqual(parts(linked));
  });

  test.each([
    ['\n#include "bad"', /^bad:3:3: /],
    ['#include "none"', /^main.wesl:1:10: cannot include 'none': there is no such file$/],
    ['#include "ping"', /^pong:1:10: 'ping' includes itself: ping > pong > ping$/],
    ["#define X 1 +\nconst a = X;", /^main.wesl:2:12: expected an expression/],
    ["#define X 1\n\n  const a = $;", /^main.wesl:3:13: unexpected character/],
    ["const a = 1; #define X", /^main.wesl:1:14: a directive must start its line$/],
  ])("refuse %j", (root, message) => expect(link(root, texts)).toMatch(message));

  test("an error says which macro and which #include led to it", () => {
    const include = () => "#define BAD nothing\nconst x = BAD;";
    const [{ file, line, notes }] = check([{ file: "main", text: '#include "a"' }], { from: wesl, include });
    expect([file, line, notes.map(({ message }) => message)]).toEqual([
      "a",
      2,
      ["the macro 'BAD' is defined here", "'a' is included here"],
    ]);
  });
});

describe("bombs", () => {
  const doubling = (count, seed) =>
    `#define M0 ${seed}\n${Array.from({ length: count }, (_, i) => `#define M${i + 1} M${i} M${i}\n`).join("")}M${count}\n`;
  const chain = (rest) => (path) => `${rest}const x = ${path.replace(/\d+/, (n) => Number(n) + 1)}::x;`;
  test.each([
    ["a long name, repeated", doubling(16, "a".repeat(50_000)), undefined, "expand to more than"],
    ["modules that each expand a little", "const x = m0::x;", chain(doubling(15, "")), "expand to more than"],
    ["modules without end", "const x = m0::x;", chain(""), "more than 16384 modules"],
    ["a deep import", `import ${"a::{".repeat(5000)}`, undefined, "more than 200 deep"],
  ])("%s", (_, root, modules, message) => expect(link(root, {}, { modules })).toContain(message));
});

test.each(['#include "a"', "import a::b;", "import a;", "@if(A) const a = 1;", "const a = b::c;"])(
  "plain WGSL refuses %s, and says what to use",
  (text) => {
    expect(needsLinking(text)).toBe(true);
    expect(check(text)).toMatchObject([{ severity: "error", message: expect.stringContaining("'from: wesl'") }]);
  },
);

test("what stands in a comment or in a longer word needs no linking", () => {
  expect(needsLinking("// #include a::b\n/* /* */ import a; */ fn reimport (important: f32) {} /* #")).toBe(false);
});
