import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { linkedText, pairOf } from "../../../test/support/linking.ts";
import { nameEntryPoints } from "./name-entry-points.ts";

test("puts the stage before each name", () => {
  expect(linkedText(nameEntryPoints, pairOf([], []))).toMatch(/fn vertexMain\(.*fn fragmentMain\(/s);
});

test("leaves names that differ", () => {
  const vertex = compile("@vertex fn v() -> @builtin(position) vec4f { return vec4f(); }", { to: "spirv" }).output;
  expect(linkedText(nameEntryPoints, { ...pairOf([], []), vertex })).toMatch(/fn v\(.*fn main\(/s);
});
