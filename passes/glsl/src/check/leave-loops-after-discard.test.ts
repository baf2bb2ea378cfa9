import { compile, run } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { expect, test } from "vitest";

const ported = (text) =>
  compile(`#version 300 es\nprecision highp float; flat in int start; uniform int count; out vec4 color; ${text}`, {
    from: glsl,
    to: "wgsl",
    stage: "fragment",
  }).output;

test.each([
  "void main() { int n = start; if (n < 0) discard; while (n != 0) n--; color = vec4(1); }",
  "void end() { discard; } int f(int n) { for (;;) { if (n == 0) return 1; if (n < 0) end(); n -= 1; } } void main() { color = vec4(f(start)); }",
])("a discarded fragment comes to an end in %s", (text) => {
  const { invocations } = run(ported(text), { invocations: [{ 0: [-1] }, { 0: [3] }], fuel: 100_000 });
  expect(invocations.map(({ discarded }) => discarded)).toEqual([true, false]);
  expect(invocations[1].outputs[0]).toEqual([1, 1, 1, 1]);
});

test("leaves a counted loop alone", () => {
  expect(ported("void main() { if (start < 0) discard; for (int i = 0; i < count; i++) color += 1.0; }")).not.toContain(
    "discarded",
  );
});
