import { expect, test } from "vitest";
import { Sym } from "../symbol.ts";
import { arrayOf, structOf } from "./composite.ts";
import { describeMismatch } from "./mismatch.ts";
import { f16, f32, u32 } from "./numeric.ts";
import { pointerTo } from "./type.ts";

const holding = (type, name = "S") => structOf(name, [{ name: "x", type }]);
const sized = () => arrayOf(f32, new Sym("override", "n", u32));

test.each([
  [f32, f16, "it has type f32, and should have f16"],
  [holding(f32), holding(f16), "should have S: 'S.x' has type f32, and should have f16"],
  [holding(holding(f32, "T")), holding(holding(f16, "T")), "should have T: 'T.x' has type f32, and should have f16"],
  [
    pointerTo(arrayOf(holding(f32), 2), "private"),
    pointerTo(arrayOf(holding(f32), 2), "private"),
    "same only as itself",
  ],
  [sized(), sized(), "their lengths come from different overrides"],
])("says what tells two types apart (%#)", (actual, expected, ending) => {
  expect(describeMismatch("it", actual, [expected]).slice(-ending.length)).toBe(ending);
});
