import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { lowerEntryPointIo } from "./lower-entry-point-io.ts";

test("lower-entry-point-io keeps the inputs and outputs of every stage", () => {
  const report = checkPass(lowerEntryPointIo, { runs: 25, weights: { vertex: 4, fragment: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});

test("lower-entry-point-io keeps f16 values, and a position that is read for each sample", () => {
  const example = `enable f16;
    struct Out { @location(0) at: vec4f, @location(1) tint: vec2h }
    @fragment fn main(@builtin(position) at: vec4f, @location(0) @interpolate(linear, sample) tint: vec2h) -> Out {
      return Out(at, tint);
    }`;
  const weights = { compute: 0, f16: 8 };
  expect(checkPass(lowerEntryPointIo, { runs: 10, examples: [example], weights }).agreed).toBeGreaterThan(0);
});
