/** What the lowerings promise is checked: here each is run with a promise broken. */
import { Has, mapFunctions, node, rewrite } from "@nanoshade/ir";
import { pipeline, wgslToTree } from "nanoshade";
import * as passes from "nanoshade/passes";
import { expect, test } from "vitest";
import { computing, withWords, wordsOf } from "../../../test/support/interpreters.ts";
import { interpret } from "./interpret.ts";

const unguard = rewrite({
  only: Object.entries(Has).reduce((bits, [name, bit]) => (name.startsWith("Guarded") ? bits | bit : bits), 0),
  builtin: ({ op, type, args, span }) => (op.guard ? node("builtin", type, op.unguarded, args, span) : undefined),
  index: ({ op, type, args, span }) => (op === "guarded" ? node("index", type, "unguarded", args, span) : undefined),
  convert: ({ op, type, args, span }) =>
    op === "guarded" ? node("convert", type, "unguarded", args, span) : undefined,
});

function inAllThree(tree) {
  const lowered = pipeline(passes.lowerEntryPointIo, passes.hoistLocals).run(tree, {}).output;
  const graph = pipeline(passes.linearize).run(lowered, {}).output;
  return [tree, graph, pipeline(passes.emitSpirv).run(graph, {}).output];
}

const treeOf = (body, declarations) => wgslToTree.run(computing(body, declarations), {}).output;

test.each([
  ["7u / i", "7 is divided by zero"],
  ["u32(i32(i + 0x80000000u) / (i32(i) - 1))", "overflows"],
  ["1u << (i + 32u)", "shifted by 32 places"],
  ["extractBits(1u, i + 30u, 3u)", "do not lie within a word"],
  ["clamp(1u, i + 3u, 2u)", "out of order"],
  ["u32(f32(i) - 1.0)", "-1 is converted to u32"],
  ["out[i + 1u]", "index 1 is out of bounds"],
  ["vec2u(1, 2)[i + 2u]", "index 2 is out of bounds"],
])("unguarded, %s traps", (expression, message) => {
  const tree = treeOf(`out[0] = ${expression};`);
  expect(interpret(tree, withWords(1)).status).toBe("finished");
  for (const program of inAllThree(unguard(tree))) {
    expect(interpret(program, withWords(1))).toMatchObject({
      status: "trapped",
      message: expect.stringContaining(message),
    });
  }
});

/** Turns each top-level `var` into a local that nothing initializes. */
const forgetful = (tree) =>
  mapFunctions(tree, (fn) => ({
    ...fn,
    locals: fn.body.args.filter(({ kind }) => kind === "var").map(({ op }) => op),
    body: node(
      "block",
      fn.body.type,
      undefined,
      fn.body.args.filter(({ kind }) => kind !== "var"),
      0,
    ),
  }));

test.each([
  ["out[0] = v.y + 1u;", "is written to a buffer"],
  ["if v.y > 0u { out[0] = 1u; }", "decides a branch"],
  ["var a: array<u32, 2>; a[0] = 1u; out[0] = a[v.y & 1u];", "is used as an index"],
])("a local that was never set is noticed in %s", (use, message) => {
  const tree = forgetful(treeOf(`var v: vec2u; v.x = 1u; ${use}`));
  for (const program of inAllThree(unguard(tree))) {
    expect(interpret(program, withWords(1))).toMatchObject({
      status: "trapped",
      message: expect.stringContaining(message),
    });
  }
});

test("copying what was never set is harmless", () => {
  for (const program of inAllThree(
    unguard(forgetful(treeOf("var v: vec2u; v.x = 5u; let copy = v.yx; out[0] = copy.y;"))),
  )) {
    expect(wordsOf(interpret(program, withWords(1)))).toEqual([5]);
  }
});

test("so is uninitialized workgroup memory, until it is used", () => {
  const tree = treeOf(
    "w[0] = 1u; let copy = w; out[0] = copy[0]; if out[1] > 0u { out[0] = copy[1]; }",
    "var<workgroup> w: array<u32, 2>;",
  );
  const uninitialized = {
    ...tree,
    globals: tree.globals.map((global) => (global.name === "w" ? { ...global, uninitialized: true } : global)),
  };
  for (const program of inAllThree(unguard(uninitialized))) {
    expect([0, 1].map((flag) => interpret(program, withWords([0, flag])).status)).toEqual(["finished", "trapped"]);
  }
});
