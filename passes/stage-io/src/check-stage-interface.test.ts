import { check, compile } from "nanoshade";
import { expect, test } from "vitest";
import { input, output, pairOf, unreadInput } from "../../../test/support/linking.ts";

const AT_0 = "Location 0";

test.each([
  [output("n", "v3float", "Location 1"), "has no output"],
  [output("n", "v3int", AT_0), "writes 'n' (vec3<i32>)"],
  [output("n", "v3half", AT_0), "writes 'n' (vec3<f16>)"],
  [output("n", "v2float", AT_0), "writes 'n' (vec2<f32>), which leaves out component 2"],
  [output("n", "v3float", AT_0, "Component 1"), "writes 'n' (vec3<f32>), which leaves out component 0"],
])("names both sides of mismatch %#", (written, problem) => {
  const pair = pairOf([written], [input("normal", "v3float", AT_0)]);
  const message = `the fragment stage reads 'normal' (vec3<f32>) at location 0, where the vertex stage ${problem} (Op`;
  expect(check(pair)).toMatchObject([{ code: "link", message: expect.stringContaining(message) }]);
  expect(() => compile(pair, { to: "spirv" })).toThrow(message);
});

test("looks at each location of a matrix", () => {
  const pair = pairOf([output("column", "v2float", AT_0)], [input("m", "mat2v2float", AT_0)]);
  expect(check(pair)[0].message).toContain("at location 1, where the vertex stage has no output");
});

test("accepts an input with no output, if it is not read", () => {
  expect(
    check(pairOf([], [unreadInput("a", "float", AT_0), unreadInput("b", "float", "Location 1", "Sample")])),
  ).toEqual([]);
});
