import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { nameTables } from "./name-tables.ts";

test("name-tables keeps what a program computes", () => {
  const example = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @compute @workgroup_size(1) fn main() { const primes = array(2u, 3, 5); data[0] = primes[data[0]] + primes[data[1]]; }`;
  expect(checkPass(nameTables, { runs: 10, examples: [example], weights: { arrays: 3 } }).agreed).toBeGreaterThan(0);
});
