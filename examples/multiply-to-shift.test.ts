import { wgslToWgsl } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import multiplyToShift from "./multiply-to-shift.ts";

test("shifts for a power of two, and for nothing else", () => {
  const source = "fn f(x: u32) -> u32 { return x * 8 + x * 6 + x * 0; }";
  const { output } = wgslToWgsl.insertBefore("emit-wgsl", multiplyToShift).run(source, { verify: true });
  expect(output).toContain("return (x << 3u) + x * 6u + x * 0u;");
});

test("keeps what a shader does", () => {
  checkPass(multiplyToShift);
});
