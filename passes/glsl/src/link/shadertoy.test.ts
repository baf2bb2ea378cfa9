import { expect, test } from "vitest";
import { ported, said } from "../../../../test/support/glsl-link.ts";

const pasted = (line) => ({ fragment: `void mainImage(out vec4 color, in vec2 coord) {\n  ${line}\n}` });

test("declares the inputs, and adds a vertex stage", () => {
  const { program, entryPoints } = ported(pasted("color = texture(iChannel1, coord.xyx) * iTime;"), {
    shadertoy: { channels: ["2d", "cube"] },
  });
  expect(Object.keys(entryPoints)).toEqual(["vertex", "fragment"]);
  expect(program).toMatchObject({ attributes: [], samplers: [{ name: "iChannel1", type: "samplerCube" }] });
  expect(program.uniformBuffer.uniforms.map(({ name }) => name)).toEqual(["iTime"]);
});

test("reports at the lines of the pasted text", () => {
  expect(said(pasted("color = iTimer;"), { shadertoy: true })[0]).toMatch(/^fragment:2 .*iTimer/);
  expect(said({ fragment: "float a;" }, { shadertoy: true })[0]).toContain("mainImage");
});

test("refuses a kind of channel that there is not", () => {
  expect(() => said(pasted(""), { shadertoy: { channels: ["1d"] } })).toThrow("'shadertoy.channels' must be a list");
});

test("takes any form of mainImage that the call fits, whatever macros the text leaves", () => {
  const fragment = "#define color o\nvoid mainImage(inout vec4 o, const vec2 p) { color += p.x; } // no line break";
  expect(said({ fragment }, { shadertoy: true })).toEqual([]);
});
