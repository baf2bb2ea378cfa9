import { printTree } from "@nanoshade/wgsl";
import { expect, test } from "vitest";
import { after, leavesAlone, treeOf } from "../../../../test/support/listing.ts";
import {
  addBinding,
  addFunction,
  arrayOf,
  Builder,
  clone,
  cloneFunction,
  definePass,
  freeSlot,
  make,
  numberOf,
  numbersOf,
  pointerTo,
  rewrite,
  Sym,
  sameNode,
  substitute,
  treeLanguage,
  u32,
  withBody,
} from "../index.ts";

const statementsOf = (body) => treeOf(`fn f(x: u32, v: vec2u) { ${body} }`).functions[0].body.args;
const valuesOf = (...texts) => statementsOf(texts.map((text) => `_ = ${text};`).join("")).map(({ args }) => args[0]);

test("a clone can stand beside its original, and is equal to it", () => {
  const twice = definePass({ name: "twice", run: rewrite({ loop: (loop) => [loop, clone(loop)] }) });
  const body = "var n = x; loop { let a = n; var b = a; n = b / 2; continuing { break if a == 0; } }";
  expect(after(twice, `fn f(x: u32) { ${body} }`).match(/loop/g)).toHaveLength(2);
  const [, loop] = statementsOf(body);
  expect(clone(loop).args[0].args[0].op).not.toBe(loop.args[0].args[0].op);
  expect(sameNode(loop, clone(loop))).toBe(true);
});

test("substitutes values, variables and overrides, and shares the rest", () => {
  const tree = treeOf("override o = 1u; var<private> a: u32; var<private> b: u32; fn f(x: u32) { a = x + o; b = 1; }");
  const [fn] = tree.functions;
  const body = substitute(
    fn.body,
    new Map([
      [tree.globals[0].symbol, make.use(tree.globals[1].symbol)],
      [tree.overrides[0].symbol, make.use(fn.parameters[0].symbol)],
    ]),
  );
  expect(printTree({ ...tree, functions: [withBody(fn, body)] }).text).toContain("b = x + x;");
  expect(body.args[1]).toBe(fn.body.args[1]);
});

test.each([
  ["v.yx + vec2(1, 2)", "v.yx + vec2(1, 2)", true],
  ["v.yx", "v.xy", false],
  ["x + 1", "1 + x", false],
  ["0f", "-0f", false],
  ["1u", "1i", false],
  ["f32(x)", "bitcast<f32>(x)", false],
])("%s and %s are equal: %s", (a, b, expected) => expect(sameNode(...valuesOf(a, b))).toBe(expected));

test("statements are equal only if what they declare is used alike", () => {
  const [a, b, c] = statementsOf(
    "{ let p = x; let q = x; _ = p; } { let r = x; let s = x; _ = r; } { let p = x; let q = x; _ = q; }",
  );
  expect([sameNode(a, b), sameNode(a, c)]).toEqual([true, false]);
});

test("gives a constant as plain numbers", () => {
  const values = valuesOf("true", "vec2(3u)", "vec2f(0, -0f)", "array<vec2i, 2>()", "x");
  expect(values.map(numbersOf)).toEqual([[1], [3, 3], [0, -0], [0, 0, 0, 0], undefined]);
  expect(values.map(numberOf)).toEqual([1, 3, undefined, 0, undefined]);
});

test("adds a function between its callees and its callers, under a free name", () => {
  const tree = treeOf("fn main() {} fn leaf() {} fn middle() { leaf(); }");
  const copy = cloneFunction(tree.functions[2], "main");
  const b = new Builder();
  const calling = (fn, callee) =>
    withBody(
      fn,
      b.block(() => b.evaluate(b.call(callee.symbol, []))),
    );
  const added = addFunction({ ...tree, functions: tree.functions.with(0, calling(tree.functions[0], copy)) }, copy);
  treeLanguage.verify(added);
  expect(added.functions.map(({ name }) => name)).toEqual(["leaf", "main_1", "main", "middle"]);
  expect(addFunction(added, copy)).toBe(added);
  expect(() => addFunction(tree, calling(copy, copy))).toThrow("would call itself");
});

test("adds a binding at a free slot, and refuses one that is taken", () => {
  const tree = treeOf("@group(0) @binding(0) var a: sampler; @group(0) @binding(2) var log: sampler;");
  const log = new Sym("global", "log", pointerTo(arrayOf(u32), "storage", "read_write"));
  expect(addBinding(tree, log).globals[2]).toMatchObject({ symbol: log, name: "log_1", group: 0, binding: 1 });
  expect(freeSlot(tree, 1)).toEqual({ group: 1, binding: 0 });
  expect(() => addBinding(tree, log, { group: 0, binding: 0 })).toThrow("'a' is at @group(0) @binding(0)");
  expect(() => addBinding(tree, log, { group: 1 })).toThrow("whole numbers");
  expect(() => addBinding(tree, new Sym("global", "p", pointerTo(u32, "private")))).toThrow("cannot be bound");
});

test("a rule for blocks sees each list of statements", () => {
  const block = ({ args }, b) => {
    if (args.some(({ kind }) => kind === "evaluate")) b.let(b.u32(args.length), "had");
    return args.filter(({ kind }) => kind !== "evaluate");
  };
  const pass = definePass({ name: "drop-phonies", run: rewrite({ block }) });
  expect(after(pass, "fn f(x: u32) { _ = x; if x > 0 { _ = x; } }")).toMatchInlineSnapshot(`
    "
    fn f(x: u32) {
      let had = 2u;
      if x > 0u {
        let had_1 = 1u;
      }
    }
    "
  `);
  expect(leavesAlone(pass, "fn f(x: u32) { if x > 0 { return; } }")).toBe(true);
});
