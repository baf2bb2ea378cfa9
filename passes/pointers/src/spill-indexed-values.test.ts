import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../test/support/listing.ts";
import { spillIndexedValues } from "./spill-indexed-values.ts";

test("copies a constant, a let and a parameter once, however often they are indexed", () => {
  const source = `const primes = array(2, 3, 5);
    fn f(m: mat2x2f, i: i32) { let grid = array(array(i, 1), array(2, 3)); _ = primes[i] + primes[i + 1] + grid[i][i]; _ = m[i]; }`;
  expect(after(spillIndexedValues, source)).toMatchInlineSnapshot(`
    "
    const primes = array(2, 3, 5);

    var<private> primes_table: array<i32, 3> = primes;

    fn f(m: mat2x2f, i: i32) {
      var m_1 = m;
      let grid = array<array<i32, 2>, 2>(array<i32, 2>(i, 1), array<i32, 2>(2, 3));
      var grid_1 = grid;
      _ = primes_table[i] + primes_table[i + 1] + grid_1[i][i];
      _ = m_1[i];
    }
    "
  `);
});

test("leaves a vector alone", () => {
  expect(leavesAlone(spillIndexedValues, "fn f(v: vec3f, i: i32) -> f32 { return v[i]; }")).toBe(true);
});
