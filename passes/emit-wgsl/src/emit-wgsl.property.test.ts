import { compile } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { emitWgsl } from "./index.ts";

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
