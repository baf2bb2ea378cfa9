import { expect, test } from "vitest";
import { es3, ported, said } from "../../../../test/support/glsl-link.ts";

const vertex = es3(`in mat2 a; layout(location = 1) in vec4 b; in float c;
  void main() { gl_Position = vec4(a[0], c, 0) + b; }`);
const locations = (options) => ported({ vertex }, options).program.attributes.map(({ location }) => location);

test("fits attributes around those that are chosen", () => {
  expect(locations()).toEqual([2, 1, 0]);
  expect(locations({ attributeLocations: { c: 7, b: 9 } })).toEqual([2, 1, 7]);
  expect(said({ vertex }, { attributeLocations: { a: 0 } })).toEqual([
    "vertex:2 the attributes 'a' and 'b' share a location",
  ]);
});

const withVaryings = (type, count) => ({
  vertex: es3(`out ${type} v[${count}], w[${count}]; void main() { gl_Position = vec4(0); }`),
  fragment: es3(`in ${type} v[${count}], w[${count}]; out vec4 c; void main() { c = vec4(v[1].xy, w[1].xy); }`),
});

test("packs varyings that would not fit, and refuses those that still do not", () => {
  expect(ported(withVaryings("vec2", 12)).program.varyings.map(({ location }) => location)).toEqual([0, 0]);
  expect(said(withVaryings("vec3", 12))).toEqual([
    "fragment:2 WGSL cannot express more than 16 vectors of varyings: 'w' finds no room",
  ]);
});
