/** Each pass here gives other results than its input, but only such as are allowed, so a failure is a false alarm. */
import { node as makeNode } from "@nanoshade/ir";
import { definePass } from "nanoshade";
import { f32, rewrite, u32 } from "nanoshade/ir";
import { expect, test } from "vitest";
import { searchForFault } from "../index.ts";

const isF32 = ({ type }) => type.scalar === f32 && type.kind !== "matrix";

/** Only values that are known at run time, so that no constant becomes an error. */
const isLate = (node) => node.kind === "load" || node.kind === "call" || node.args.some(isLate);

const onFloats = (name, change) =>
  definePass({
    name,
    introduces: ["local-declaration", "short-circuit"],
    run: rewrite({
      builtin: (node, b) => (isF32(node) && node.args.every(isF32) && isLate(node) ? change(node, b) : undefined),
    }),
  });

test("anything may stand for a NaN or an infinity that arithmetic gives", () => {
  const pass = onFloats("replace-non-finite", (node, b) => {
    if (node.type !== f32 || !node.op.isConst) return undefined;
    const value = b.let(node);
    return b.op(
      "select",
      value,
      7,
      b.op(">=", b.op("&", makeNode("bitcast", u32, undefined, [value], b.span), 0x7fffffff), 0x7f800000),
    );
  });
  expect(searchForFault(pass, { runs: 60 }).reasons).toHaveProperty(["the results differ after a NaN or an infinity"]);
});

const REGROUPINGS = {
  "/": ([x, y], b) => (isLate(y) ? b.op("*", x, b.op("/", 1, y)) : undefined),
  "+"([left, z], b) {
    if (left.op?.name !== "+" || !left.args.every(isF32)) return undefined;
    const [x, y] = left.args.map((term) => b.let(term));
    return b.op("+", x, b.op("+", y, z));
  },
  exp: ([x], b) => b.op("exp2", b.op("*", x, Math.LOG2E)),
  dpdx: ([x], b) => b.op("dpdxFine", x),
  fwidth: ([x], b) => b.op("fwidthFine", x),
};

test("the standard 'wgsl' accepts regrouping", () => {
  const pass = onFloats("regroup", ({ op, args }, b) => REGROUPINGS[op.name]?.(args, b));
  expect(searchForFault(pass, { runs: 60, standard: "wgsl" }).accuracy.worstUlps).toBeGreaterThan(0);
});

test("and flushing to zero", () => {
  const pass = onFloats("flush", (node, b) => {
    if (node.type !== f32 || node.op.form !== "binary") return undefined;
    const value = b.let(node);
    return b.op("select", value, 0, b.op("<", b.op("abs", value), 2 ** -126));
  });
  expect(searchForFault(pass, { runs: 60, standard: "wgsl" }).agreed).toBeGreaterThan(0);
});
