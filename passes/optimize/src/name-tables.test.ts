import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { nameTables } from "./name-tables.ts";

test("declares an array that is used twice", () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @compute @workgroup_size(1) fn main() { const primes = array(2u, 3, 5); data[0] = primes[data[0]] + primes[data[1]]; }`;
  expect(after(nameTables, source)).toMatchInlineSnapshot(`
    "
    const primes = array<u32, 3>(2u, 3u, 5u);

    @group(0) @binding(0) var<storage, read_write> data: array<u32>;

    @compute @workgroup_size(1)
    fn main() {
      const primes_1 = array<u32, 3>(2u, 3u, 5u);
      data[0] = primes[data[0]] + primes[data[1]];
    }
    "
  `);
});
