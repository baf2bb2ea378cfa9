import { compile } from "nanoshade";
import { checkPass, generateWgsl, seedsFor } from "nanoshade/testing";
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

test("the code grows with neither the length of an array, nor the size of a copy that is repeated", () => {
  const { seed: first, runs } = seedsFor({ runs: 2 });
  for (let seed = first; seed < first + runs; seed++) {
    const sizeOf = (length, copies) => {
      const source = `@group(0) @binding(0) var<storage, read_write> a: array<array<u32, ${length}>, 2>;
        @compute @workgroup_size(1) fn main() { ${"a[0] = a[1];".repeat(copies)} }`;
      return compile(source, { to: "spirv" }).output.length;
    };
    const length = 40 + (seed % 24);
    expect(sizeOf(20 * length, 1), `seed ${seed}`).toBeLessThan(sizeOf(length, 1));
    expect(sizeOf(length, 100), `seed ${seed}`).toBeLessThan(10 * sizeOf(length, 1));
  }
});
