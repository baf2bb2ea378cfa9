import { check } from "nanoshade";
import { expect, test } from "vitest";
import { block, linkedText, pairOf, specConstant } from "../../../test/support/linking.ts";
import { mergeStages } from "./merge-stages.ts";

test("makes one override of two with one id", () => {
  expect(linkedText(mergeStages, pairOf([specConstant("a", 1)], [specConstant("b", 1)]))).toMatchInlineSnapshot(`
    "
    @id(0) override a: u32 = 1u;

    @vertex
    fn main() {
      _ = a + 1u;
    }

    @fragment
    fn main_1() {
      _ = a + 1u;
    }
    "
  `);
});

test.each([
  ["vertex", pairOf([block("data", "StorageBuffer", "write")], [specConstant("b", 1)])],
  ["fragment", pairOf([specConstant("b", 1)], [{ body: "OpControlBarrier %uint_2 %uint_2 %uint_264" }])],
])("a later refusal names the instruction as it would alone, and the %s stage", (stage, pair) => {
  const [{ message }] = check(pair[stage]);
  expect(check(pair)[0].message).toBe(message.replace(/\)$/, `, in the ${stage} stage)`));
});
