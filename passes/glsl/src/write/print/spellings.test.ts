import { allBuiltins } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { lackedCoreBuiltin, lackedForeignBuiltin } from "../lower/expand-builtins.ts";
import { polyfillNamed } from "../lower/polyfills.ts";
import { GLSL_NAMES } from "./names.ts";
import { spellingOf } from "./spellings.ts";

const lacks = { ...lackedCoreBuiltin.lacks, ...lackedForeignBuiltin.lacks };

test("each builtin has a spelling, or else is always spelled out by a pass", () => {
  const isSpelledOut = ({ name }) => lacks[name] === true || polyfillNamed(name, true) !== undefined;
  const unwritten = allBuiltins().filter((each) => !each.isTexture && isSpelledOut(each) === !!spellingOf(each));
  // `relax-qualifiers` turns these two into conversions.
  expect(unwritten.map(({ name }) => name)).toEqual(["toF16", "toF32"]);
});

test("nothing in the output can take the name of a builtin that it may call", () => {
  const names = allBuiltins()
    .map(spellingOf)
    .filter((spelling) => typeof spelling === "string");
  expect(names.length).toBeGreaterThan(60);
  expect(names.filter((name) => GLSL_NAMES.legalName(name) === name)).toEqual([]);
});
