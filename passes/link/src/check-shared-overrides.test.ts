import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { pairOf, specConstant } from "../../../test/support/linking.ts";

const pair = pairOf([specConstant("a", 1)], [specConstant("b", 2)]);

test("refuses one id with two defaults", () => {
  expect(() => compile(pair, { to: "wgsl" })).toThrow(
    /cannot set both 'a' \(u32, by default 1\) and 'b' \(u32, by default 2\) by the id 0.*"specialization"/,
  );
});

test("relaxed, each stage has an override of its own", () => {
  expect(compile(pair, { to: "wgsl", relax: ["specialization"] })).toMatchObject({
    relaxed: [{ guarantee: "specialization" }],
    overrides: [
      { name: "a", specId: 0, id: 0 },
      { name: "b", specId: 0, id: 1 },
    ],
  });
});

test("nothing is lost once constants are given, or in SPIR-V", () => {
  expect(compile(pair, { to: "wgsl", constants: {} }).output).toMatch(/const a = 1u;\nconst b = 2u;/);
  expect(compile(pair, { to: "spirv" }).relaxed).toEqual([]);
});
