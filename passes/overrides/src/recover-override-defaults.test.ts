import { compile, run } from "nanoshade";
import { expect, test } from "vitest";
import { validWgsl } from "../../../test/support/reading.ts";

const source = `
  @group(0) @binding(0) var<storage, read_write> b: array<i32>;
  @id(0) override a = 1;
  @id(1) override c = 10 / a;
  @compute @workgroup_size(1) fn main() { b[0] = c; }`;

test.each([
  [{}, 10],
  [{ 0: 2 }, 5],
  [{ 0: 0, 1: 7 }, 7],
  [{ 1: 0 }, 0],
])("with %o, a computed default gives %i in SPIR-V and after a round trip", (constants, expected) => {
  const spirv = compile(source, { to: "spirv" }).output;
  for (const shader of [spirv, validWgsl(spirv)]) {
    const data = Int32Array.of(-1);
    run(shader, { constants, bindings: [{ group: 0, binding: 0, data }] });
    expect(data[0]).toBe(expected);
  }
});
