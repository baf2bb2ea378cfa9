import * as fc from "fast-check";
import { compile, pipeline } from "nanoshade";
import { syntaxLanguage } from "nanoshade/ir";
import { parse } from "nanoshade/passes";
import { expect, test } from "vitest";
import { OWN_SHADERS } from "../../../../test/support/shaders.ts";
import { countStatements, generateWgsl, wgslPrograms } from "../index.ts";
import { textOf } from "./piece.ts";
import { readPieces } from "./read.ts";
import { isValidWgsl, shrinkWgsl } from "./shrink.ts";

test("pieces are written back as the same syntax", () => {
  const outline = (source) => syntaxLanguage.print(pipeline(parse).run(source).output);
  const generated = Array.from({ length: 40 }, (_, seed) => generateWgsl(seed));
  for (const source of [...OWN_SHADERS.map((shader) => shader.source), ...generated]) {
    expect(outline(textOf(readPieces(source)))).toBe(outline(source));
  }
});

test.each([
  "enable f16, subgroups,; requires pointer_composite_access; diagnostic(off, a.b); ; const_assert(1<2);",
  "fn f(a:i32,p:ptr<function,i32>,)->i32{if(a<1){return(a)/(*p);}else if(a>1){return a--a*2;}return--a;}",
  "fn f() { for ((*p) = 0; (a); (*p) <<= (1)) {} while(a){} for (f();;f()) {} (a.b)[(0)]++; _ = (((a)).b); }",
  "fn f() { switch(a)@diagnostic(off, a.b){case(1),default,:{} case 2@diagnostic(off, x){} default{}} }",
  "fn f() { @diagnostic(off, x) loop @diagnostic(off, x) { /* { */ continuing { break if(a); } } // }\n }",
  "alias A = array<i32, (1 >> 2),>; struct S { @size((4),) a: A, } var<private,> v = f((a < b), c > (d), &&a, a---b);",
  `const long = (f(${"a, ".repeat(200)}).x + b[${"a + ".repeat(100)}a]).y;`,
])("so is text that is oddly written: %#", (source) => {
  const outline = (text) => syntaxLanguage.print(pipeline(parse).run(text).output);
  expect(outline(textOf(readPieces(source)))).toBe(outline(source));
});

test("a fault deep in a chain of calls is brought up to the entry point", () => {
  const source = `
    struct Unused { a: f32 }
    struct In { pad: vec4f, n: u32 }
    @group(0) @binding(0) var<uniform> input: In;
    fn inner(x: u32, spare: f32) -> u32 { let y = x + 3; for (var i = 0; i < 4; i++) { if y > 2 { return reverseBits(y); } } return 0; }
    fn outer(x: u32) -> u32 { var t = inner(x * 2, 1.5); t += 1; return t; }
    @fragment fn main() -> @location(0) u32 { let k = input.n; return outer(k) ^ k; }`;
  const fails = (text) =>
    text.includes("fn main") && compile(text, { to: "wgsl", entryPoint: "main" }).output.includes("reverseBits");
  const smallest = shrinkWgsl(source, (text) => text.includes("@fragment") && fails(text));
  expect(smallest).toMatchInlineSnapshot(`
    "@fragment fn main() {
      let y = 1u;
      var t = reverseBits(y);
    }
    "
  `);
});

test("a value is taken past the variables that only carry it", () => {
  const source = `
    var<private> a: vec2u;
    var<private> b: u32;
    fn f(n: u32) -> u32 { a.y = reverseBits(n); b = a.y; return b; }`;
  const carries = /(a\.y = reverseBits.*b = a\.y|b = reverseBits).*return b;|return reverseBits/s;
  expect(shrinkWgsl(source, (text) => carries.test(text))).toMatch(/^fn f\(.*\) -> u32 \{\n {2}return reverseBits/);
});

test("only valid modules are offered, each once", () => {
  const offered = [];
  const smallest = shrinkWgsl(generateWgsl(3), (text) => offered.push(text) && /trace = /.test(text));
  expect(offered.every(isValidWgsl)).toBe(true);
  expect(new Set(offered).size).toBe(offered.length);
  expect(countStatements(smallest)).toBe(1);
});

test("it ends where two constants are as simple as each other", () => {
  expect(shrinkWgsl("fn f() { _ = vec2u(3, 4); }", (text) => text.includes("vec2"))).toContain("vec2<u32>()");
});

test("a module that is not valid can be shrunk too", () => {
  const source = "const a = b; const b = a; fn f() { let x = 1; if true { missing(x, 2); } }";
  expect(shrinkWgsl(source, (text) => text.includes("missing("), { staysValid: false })).toMatch(
    /^fn f\(\) \{\n {2}missing\(.*\);\n\}\n$/,
  );
});

test("fast-check shrinks generated programs with it", () => {
  const { counterexample } = fc.check(
    fc.property(wgslPrograms(), (source) => !source.includes("switch")),
    { seed: 1 },
  );
  expect(countStatements(counterexample[0])).toBe(1);
});
