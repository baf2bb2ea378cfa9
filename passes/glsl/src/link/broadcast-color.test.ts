import { expect, test } from "vitest";
import { ported } from "../../../../test/support/glsl-link.ts";

const locationsFor = (body) =>
  ported({ fragment: `#extension GL_EXT_draw_buffers : enable\nvoid main() { ${body} }` }).output.match(
    /(?<=@location\()\d/g,
  );

test("declares an output for every target", () => {
  expect(locationsFor("gl_FragColor = vec4(1.0);").join("")).toBe("01234567");
});
