import { expect, test } from "vitest";
import { drafted, float, loadFloat, lostBy, rewritten, storeFloat } from "../../../../test/support/guarantees.ts";
import { after } from "../../../../test/support/legalize.ts";
import { relaxFloatControls } from "./relax-float-controls.ts";

const sumOf = (first, second) =>
  drafted((draft) => {
    const sum = float(draft, "OpFAdd", loadFloat(draft, 0), loadFloat(draft, 1), first);
    storeFloat(draft, 2, second === null ? sum : float(draft, "OpFSub", sum, "float_1", second));
  });

test.each([
  ["alone", "NoContraction", null, []],
  ["used by another operation", "NoContraction", undefined, ["precise"]],
  ["using another operation", undefined, "NoContraction", ["precise"]],
  ["that must keep NaNs", "FPFastMathMode AllowContract", null, ["precise"]],
  [
    "that may do anything",
    "FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip|AllowContract|AllowReassoc|AllowTransform",
    undefined,
    [],
  ],
])("a controlled operation %s", (_, first, second, lost) => {
  expect(lostBy(sumOf(first, second))).toEqual(lost);
});

test("an operation loses its controls", () => {
  expect(after(relaxFloatControls, sumOf("NoContraction", null))).toContain(") + f32(");
});

test("SPIR-V keeps the mark, and the optimizer leaves the operation alone", () => {
  const shader = drafted((draft) =>
    storeFloat(draft, 0, float(draft, "OpFMul", loadFloat(draft, 0), "float_1", "NoContraction")),
  );
  expect(rewritten(shader, true)).toMatch(/OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpFMul/);
});
