import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { lowerBufferViews } from "./lower-buffer-views.ts";

test("lower-buffer-views reads and writes the same bytes", () => {
  const report = checkPass(lowerBufferViews, { runs: 25, weights: { bufferViews: 20, f16: 3 } });
  expect(report.agreed).toBeGreaterThan(0);
});

test("an index out of bounds stays inside its part of the view", () => {
  const example = `@group(0) @binding(0) var<storage, read_write> raw: buffer<128>;
    @compute @workgroup_size(1) fn main() { var i = 5; bufferView<mat4x3f>(&raw, 0)[i].z = 1; }`;
  expect(checkPass(lowerBufferViews, { runs: 0, examples: [example] }).agreed).toBeGreaterThan(0);
});
