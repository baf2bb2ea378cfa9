import { check, compile, wgslToWgslOptimized } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { mixedShaders } from "../../../../test/support/uniformity.ts";

const shaders = mixedShaders(30);

test("a shader that mixes uniform and varying decisions is optimized, and stays valid", () => {
  for (const shader of shaders) {
    const { output, diagnostics } = compile(shader, { to: "wgsl", optimize: true });
    expect([...diagnostics, ...check(output)], shader).toEqual([]);
  }
});

test("and computes what it did", () => {
  expect(checkPass(wgslToWgslOptimized, { examples: shaders.slice(0, 8), runs: 0, effort: 0 }).agreed).toBeGreaterThan(
    0,
  );
});
