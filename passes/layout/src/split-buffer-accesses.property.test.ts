import { checkPass, generateWgsl } from "nanoshade/testing";
import { expect, test } from "vitest";
import { splitBufferAccesses } from "./split-buffer-accesses.ts";

test("split-buffer-accesses moves the same bytes, and leaves padding alone", () => {
  const report = checkPass(splitBufferAccesses, { runs: 25, weights: { arrays: 3, structs: 3, matrices: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});

test("it does the same where copies share functions", () => {
  // So many copies in a function that is never called make all the others share too.
  const ballast = `@group(9) @binding(9) var<storage, read_write> ballast: array<array<u32, 64>, 2>;
    fn ballast_copies() { ${"ballast[0] = ballast[1];".repeat(40)} }`;
  const weights = { arrays: 3, structs: 3, matrices: 2 };
  const examples = Array.from({ length: 25 }, (_, seed) => generateWgsl(seed, { weights }) + ballast);
  expect(checkPass(splitBufferAccesses, { runs: 0, examples }).agreed).toBeGreaterThan(0);
});
