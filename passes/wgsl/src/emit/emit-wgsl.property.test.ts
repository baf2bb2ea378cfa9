import { compile, reflect } from "nanoshade";
import { printTree } from "nanoshade/ir";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { contractOf } from "../../../../test/support/optimizing.ts";
import { emitMinifiedWgsl, emitWgsl } from "./emit-wgsl.ts";

const weights = { shadowing: 3, awkwardNames: 3 };

test("emit-wgsl gives text that behaves as the tree does, and that comes out the same when read and written again", () => {
  const report = checkPass(emitWgsl, {
    runs: 40,
    weights,
    prepare: [],
    also: (_, text) => expect(compile(text, { to: "wgsl" }).output).toBe(text),
  });
  expect(report.agreed).toBeGreaterThan(0);
});

test("emit-minified-wgsl gives shorter text that behaves as the tree does, and has the same interface", () => {
  const report = checkPass(emitMinifiedWgsl, {
    runs: 25,
    weights,
    prepare: [],
    also(tree, text) {
      const plain = printTree(tree).text;
      expect(text.length).toBeLessThan(plain.length);
      expect(contractOf(reflect(text))).toEqual(contractOf(reflect(plain)));
    },
  });
  expect(report.agreed).toBeGreaterThan(0);
});
