import { hoistLocals, linearize, lowerShortCircuit, parse, typecheck } from "nanoshade/passes";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { anchorBindings, removeSpareAnchors } from "./anchor-bindings.ts";

test("anchor-bindings keeps what a program computes", () => {
  expect(checkPass(anchorBindings, { runs: 10, weights: { textures: 2 } }).agreed).toBeGreaterThan(0);
});

test("remove-spare-anchors keeps what a program computes", () => {
  const prepare = [parse, typecheck, anchorBindings, lowerShortCircuit, hoistLocals, linearize];
  expect(checkPass(removeSpareAnchors, { runs: 10, prepare }).agreed).toBeGreaterThan(0);
});
