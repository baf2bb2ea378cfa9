import { check, compile } from "nanoshade";
import { expect, test } from "vitest";
import { block, pairOf } from "../../../test/support/linking.ts";

test("refuses two kinds of descriptor at one binding", () => {
  const message =
    "binding 0 is a uniform buffer in the vertex stage ('a'), but a storage buffer in the fragment stage ('b')";
  expect(check(pairOf([block("a", "Uniform")], [block("b", "StorageBuffer")]))).toMatchObject([
    { code: "link", message: expect.stringContaining(message) },
  ]);
});

test("refuses a buffer that one stage reads and the other writes, unless that is relaxed", () => {
  const pair = pairOf([block("a", "StorageBuffer")], [block("b", "StorageBuffer", "write")]);
  expect(() => compile(pair, { to: "wgsl" })).toThrow(/read 'a' at group 0, binding 0 while .*"aliasing"/);
  expect(compile(pair, { to: "wgsl", relax: ["aliasing"] })).toMatchObject({
    relaxed: [{ guarantee: "aliasing" }],
    bindings: [{ name: "b", reason: "alias", to: { binding: 500 } }],
  });
});
