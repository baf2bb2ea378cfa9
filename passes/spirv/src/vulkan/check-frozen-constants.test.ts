import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { fixture } from "../../../../test/support/spirv-fixture.ts";

const shader = fixture({
  annotations: "OpDecorate %n SpecId 3",
  declarations: "%n = OpSpecConstant %uint 2\n%list = OpTypeArray %uint %n",
  body: "%local = OpVariable %_ptr_Function_list Function",
});

test("a constant that sizes a local array needs a value, or relax", () => {
  expect(() => compile(shader, { to: "spirv" })).toThrow(/'n' \(SpecId 3\) sizes an array.*'relax'/);
  expect(compile(shader, { to: "spirv", constants: { 3: 5 } }).fixedOverrides).toEqual([
    { name: "n", specId: 3, value: 5 },
  ]);
  expect(compile(shader, { to: "spirv", relax: ["specialization"] }).relaxed).toMatchObject([
    { guarantee: "specialization" },
  ]);
});
