import { expect, test } from "vitest";
import { ANY_VERTEX, es3, ported, said } from "../../../../test/support/glsl-link.ts";

const pair = (inVertex, inFragment, use = "", version = 300) => ({
  vertex: es3(`${inVertex}\nvoid main() { gl_Position = vec4(0); ${use} }`, version),
  fragment: es3(`\n${inFragment}\nvoid main() { ${use} }`, version),
});

test("points at both declarations", () => {
  expect(said(pair("out vec2 uv;", "in vec3 uv;"))).toEqual([
    "fragment:3 'uv' is of type vec3 in the fragment stage, but is of type vec2 in the vertex stage",
    "vertex:2 the vertex stage declares it here",
  ]);
});

test.each([
  ["", "in vec2 uv; vec2 f() { return uv; }", "", "reads 'uv', which the vertex stage does not declare"],
  ["flat out float a;", "in float a;", "", "'a' is smooth"],
  ["uniform float a[2];", "uniform float a[3];", "", "of type float[3]"],
  ["uniform highp float a;", "uniform lowp float a;", "a;", "'a' is lowp"],
  ["struct S { float a; }; uniform S s;", "struct S { float b; }; uniform S s;", "", "has the members b"],
  ["struct S { float a; }; uniform S s;", "struct S { vec2 a; }; uniform S s;", "", "'s.a' is of type vec2"],
  ["uniform B { mat2 m; };", "uniform B { layout(row_major) mat2 m; };", "", "'B.m' is row_major"],
  ["uniform B { float a; };", "layout(row_major) uniform B { float a; };", "", "'B' is row_major"],
  ["uniform B { float a; };", "uniform float a;", "", "'a' is in no block"],
  ["uniform sampler2D t;", "uniform samplerCube t;", "", "of type samplerCube"],
])("refuses '%s' with '%s'", (inVertex, inFragment, use, message) => {
  expect(said(pair(inVertex, inFragment, use))[0]).toContain(message);
});

test.each([
  ["", "in vec2 unread;"],
  ["centroid out highp float a;", "in lowp float a;"],
  ["uniform highp float unused;", "uniform lowp float unused;"],
  ["uniform B { float a; } one;", "uniform B { float a; } other;"],
])("accepts '%s' with '%s'", (inVertex, inFragment) => {
  expect(said(pair(inVertex, inFragment))).toEqual([]);
});

test("joins by location where GLSL ES 3.10 gives one", () => {
  const inFragment = "layout(location = 3) in vec2 b; vec2 f() { return b; }";
  expect(said(pair("layout(location = 3) out vec2 a;", inFragment, "", 310))).toEqual([]);
});

test("refuses stages of two versions", () => {
  expect(said({ vertex: ANY_VERTEX, fragment: "void main() {}" })[0]).toContain("is of version 100");
});

test("holds GLSL ES 1.00 to its rules of invariance", () => {
  const vertex = "invariant varying float a; void main() { gl_Position = vec4(a = 1.0); }";
  expect(said({ vertex, fragment: "varying lowp float a; void main() {}" })[0]).toContain("'a' is not invariant");
  expect(said({ vertex, fragment: "invariant gl_FragCoord; void main() {}" })[0]).toContain("only if 'gl_Position'");
  const fragment = "invariant varying lowp float a; void main() { gl_FragColor = vec4(a); }";
  expect(ported({ vertex, fragment }).program.varyings).toHaveLength(1);
});
