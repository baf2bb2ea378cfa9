import { expect, test } from "vitest";
import { graphAfter } from "../../../test/support/optimizer-passes.ts";
import { nameValues } from "./name-values.ts";

test("names each operation in the order of evaluation, and leaves pointers in place", () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    fn f(i: u32) -> u32 { data[i + 1] = data[i] * 2; return i * i; }`;
  expect(graphAfter(nameValues, source)).toMatchInlineSnapshot(`
    "
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;

    fn f(i: u32) -> u32 {
    block0:
      let v = i + 1u
      let v_1 = data[i]
      let v_2 = v_1 * 2u
      data[v] = v_2
      let v_3 = i * i
      return v_3
    }
    "
  `);
});
