import { pipeline } from "nanoshade";
import { expect, test } from "vitest";
import { expressionText, printSyntax } from "../print-syntax.ts";
import { parseGlsl, parseGlslStages } from "./parse-glsl.ts";

const HEADERS = {
  100: "",
  300: "#version 300 es\n",
  310: "#version 310 es\n",
  450: "#version 450 core\n",
  460: "#version 460\n",
};
const parse = (version, text) => pipeline(parseGlsl).run(HEADERS[version] + text);
const statementsOf = (version, text) => parse(version, `void f() { ${text} }`).output.declarations[0].body.statements;

function errorsOf(work) {
  try {
    work();
  } catch (error) {
    return error.diagnostics;
  }
  throw new Error("it was accepted");
}

test("parse-glsl expands macros and reads declarations", () => {
  const { output } = parse(300, "#define TWICE(x) x * 2.0\nlayout(location = 1) out float[2] c = a + TWICE(b);");
  expect(printSyntax(output)).toMatchInlineSnapshot(`
    "version: 300
    declarations:
      - declaration
        qualifiers:
          - layout(location = 1)
          - out
        type: float[2]
        declarators:
          -
            name: c
            initializer: (+ a (* b 2.0))
    "
  `);
});

test.each([
  ["a = b += c ? d, e : f = g", "(= a (+= b (conditional c (sequence d e) (= f g))))"],
  [
    "a || b ^^ c && d | e ^ f & g == h < i << j + k * l",
    "(|| a (^^ b (&& c (| d (^ e (& f (== g (< h (<< i (+ j (* k l)))))))))))",
  ],
  ["a - b - -c++ / ++d", "(- (- a b) (/ (- (postfix++ c)) (++ d)))"],
  ["a[1][2].b[3].length()", "(length (index (.b (index (index a 1) 2)) 3))"],
  ["S[](f(void), float[2](1., .5e1f))[0]", "(index (S[] (f) (float[2] 1. .5e1f)) 0)"],
])("%s", (text, expected) => expect(expressionText(statementsOf(300, `${text};`)[0].value)).toBe(expected));

test("literals have their values", () => {
  const { args } = statementsOf(300, "010, 0xE+1, 0xFFFFFFFF, 0xFFFFFFFFu, 1e2, true;")[0].value;
  expect(args.map(({ kind, value }) => `${kind} ${value}`).join()).toBe(
    "int 8,binary 0,int -1,uint 4294967295,float 100,bool 1",
  );
});

test("a statement is told from its first words, with no table of types", () => {
  const text =
    "S a; S[2] b; a[2] = b; vec2(1); vec2[1] c; struct { int i; } d; int; ; while (bool e = f) ; precision lowp int;";
  expect(
    statementsOf(300, text)
      .map(({ kind }) => kind)
      .join(" "),
  ).toBe("declaration declaration expression expression declaration declaration declaration empty while precision");
});

test("each kind of global declaration is read", () => {
  const text =
    "layout(std140, shared) uniform; invariant a, b; uniform B { S s[2]; } b[2]; uniform S s; S f(void); ; int g(int[2], in S);";
  expect(parse(460, text).output.declarations.map(({ kind, parameters }) => parameters?.length ?? kind)).toEqual([
    "qualification",
    "qualification",
    "interface-block",
    "declaration",
    0,
    2,
  ]);
});

test.each([
  [300, "int i = 1 % 2;", "the operator '%'"],
  [300, "float f = 1.0f;", "the suffix 'f'"],
  [300, "int i = int(1u);", "unsigned integers"],
  [300, "float[2] f();", "the size of an array after its type"],
  [300, "int i = a.length();", "'.length()'"],
  [300, "layout(location = 0) out vec4 c;", "'layout'"],
  [300, "uniform B { int i; };", "interface blocks"],
  [310, "int[2] a[2];", "arrays of arrays"],
  [450, "int a[2] = { 1, 2, };", "initializers in braces"],
  [450, "layout(location = 1 + 1) in float f;", "expressions in 'layout'"],
  [450, "#define J(a) a ## 1\nint J(a);", "'##'"],
])("%i brings %j", (version, text, what) => {
  expect(parse(version, text).diagnostics).toEqual([]);
  expect(() => parse({ 300: 100, 310: 300, 450: 310 }[version], text)).toThrow(
    `does not have ${what}: that needs '#version ${version}`,
  );
});

test.each([
  ["uint", [100]],
  ["sample", [100]],
  ["buffer", [100, 300]],
  ["texture2D", [100, 300, 310]],
  ["packed", [300, 310, 450, 460]],
  ["half", []],
])("%s is a name in %j", (word, versions) => {
  for (const version of [100, 300, 310, 450, 460]) {
    const read = () => parse(version, `float ${word};`);
    if (versions.includes(version)) read();
    else expect(read).toThrow(/reserved word|the keyword/);
  }
});

test.each([
  [300, "varying vec2 uv;", "2:1: 'varying' is a reserved word in GLSL ES 3.00: write 'in' or 'out'"],
  [100, "void f() { a = 1\n b = 2; }", "1:16: expected ';', but found 'b'"],
  [100, "struct S { int i; }\nvoid f() {}", "1:19: expected ';', but found the keyword 'void'"],
  [100, "void f() { {\n}", "1:10: this '{' is never closed"],
  [100, "void f() {\nvoid g() {}", "2:6: a function cannot be declared inside another"],
  [300, "float f = 1f;", "'1f' is not a number: write '1.0'"],
  [300, "int i = 4294967296;", "does not fit in 32 bits"],
  [300, "int\u00A0i;", "the character U+00A0"],
  [300, "void f() { switch (1) { f(); } }", "expected 'case' or 'default'"],
  [300, "void f() { switch (1) { case 1: { case 2: } } }", "only directly inside a switch"],
  [300, "void f() { switch (1) { case 1: } }", "needs a statement"],
  [450, "float f = 1.0lf;", "'double' is not supported"],
  [100, "#version 330", "'#version 330' is not supported"],
  [100, "#version 300", "write '#version 300 es'"],
  [100, "\n#version 300 es", "must be on the first line"],
  [100, "int i;\n#version 100", "must come before everything else"],
  [300, "int i;\n#extension all : warn", "must come before all declarations"],
  [100, "#extension GL_EXT_frag_dept : require", "not supported in GLSL ES 1.00: did you mean 'GL_EXT_frag_depth'?"],
])("in %i, %j says %j", (version, text, message) => expect(() => parse(version, text)).toThrow(message));

test("extensions and pragmas are kept, and only the extensions that are supported are macros", () => {
  const { output, diagnostics } = parse(
    100,
    `#extension GL_EXT_frag_depth : require\n#extension GL_X : enable\n#pragma STDGL invariant(all)
     #if !GL_EXT_frag_depth || defined(GL_X) || __VERSION__ != 100 || !GL_ES\n#error\n#endif`,
  );
  expect([...output.extensions]).toEqual([["GL_EXT_frag_depth", "enable"]]);
  expect(output.pragmas).toMatchObject([{ text: "STDGL invariant ( all )" }]);
  expect(diagnostics).toMatchObject([{ severity: "warning", line: 2 }]);
});

test("hints are passed over, and debugPrintfEXT leaves its arguments and a warning", () => {
  const text = '#extension GL_EXT_debug_printf : enable\nvoid f() { [[unroll]] for (;;) debugPrintfEXT("%d", i++); }';
  const { output, diagnostics } = parse(450, text);
  expect(expressionText(output.declarations[0].body.statements[0].body.value)).toBe("(postfix++ i)");
  expect(diagnostics).toMatchObject([{ severity: "warning", line: 3 }]);
});

test("it goes on after an error, and names each stage", () => {
  const stages = { vertex: "void f() { if (a { b; } }\nvoid g() {}\nint 1;", fragment: "\n?" };
  expect(errorsOf(() => pipeline(parseGlslStages).run(stages)).map(({ file, line }) => `${file}:${line}`)).toEqual([
    "vertex:1",
    "vertex:3",
    "fragment:2",
  ]);
});

test.each(["(", "-", "a = ", "a ? b : ", "f(", "a[", "a + ", "{", "if (a) ", "if (a) b; else ", "struct {", "do "])(
  "%j over and over meets a limit",
  (piece) => expect(errorsOf(() => statementsOf(450, piece.repeat(2000)))[0].code).toBe("limit"),
);
