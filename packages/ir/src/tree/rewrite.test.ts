import { expect, test } from "vitest";
import { after, leavesAlone, treeOf } from "../../../../test/support/listing.ts";
import { Builder, definePass, edit, f32, make, mapFunctions, rewrite, u32, vectorOf, withBody } from "../index.ts";

/** Needs a statement for each `abs`, as a lowering would. */
const spillAbs = definePass({
  name: "spill-abs",
  run: rewrite({ builtin: (call, b) => (call.op.name === "abs" ? b.let(call, "spilled") : undefined) }),
});
const rewritten = (body) =>
  after(
    spillAbs,
    `var<private> a: array<i32, 4>; fn f() -> i32 { a[0]++; return 1; } fn main(x: i32) { ${body} }`,
  ).replace(/^.*(?=fn main)/s, "\n");

test("pins what comes earlier only where the order could be seen", () => {
  expect(rewritten("a[f()] = x + a[1] + abs(f()); a[2] = a[1] + abs(a[3]);")).toMatchInlineSnapshot(`
    "
    fn main(x: i32) {
      let t = f();
      let t_1 = x + a[1];
      let spilled = abs(f());
      a[t] = t_1 + spilled;
      let spilled_1 = abs(a[3]);
      a[2] = a[1] + spilled_1;
    }
    "
  `);
});

test("keeps statements from the right side of && conditional", () => {
  expect(rewritten("let y = x > 0 || abs(f()) > 1;")).toMatchInlineSnapshot(`
    "
    fn main(x: i32) {
      var t = x > 0;
      if t {
      } else {
        let spilled = abs(f());
        t = spilled > 1;
      }
      let y = t;
    }
    "
  `);
});

test("shares all that it leaves alone", () => {
  const tree = treeOf("fn same(x: i32) { _ = x; } fn f(x: i32) { _ = x + 1; _ = abs(x); }");
  const [same, changed] = spillAbs.transform(tree).functions;
  expect(same).toBe(tree.functions[0]);
  expect(changed.body.args[0]).toBe(tree.functions[1].body.args[0]);
  expect(leavesAlone(spillAbs, "fn f(x: i32) { _ = x + 1; }")).toBe(true);
});

test("an edit to a draft copies only its own path", () => {
  const tree = treeOf("@group(0) @binding(0) var s: sampler; @group(0) @binding(1) var t: sampler; fn f() { _ = s; }");
  const moved = edit(tree, (draft) => {
    draft.globals[0].binding = 5;
  });
  expect([tree.globals[0].binding, moved.globals[0].binding]).toEqual([0, 5]);
  expect(moved.globals[0].symbol).toBe(tree.globals[0].symbol);
  expect(moved.globals[1]).toBe(tree.globals[1]);
  expect(moved.functions).toBe(tree.functions);
});

const onBody = (change) => (tree) => mapFunctions(tree, (fn) => withBody(fn, change(fn.body)));

test.each([
  [
    "a wrong type",
    rewrite({ constant: () => make.constant(u32, 1) }),
    /the value of 'x' has type u32, and should have i32/,
  ],
  [
    "a use before the declaration",
    onBody(({ args }) => make.block(args.toReversed())),
    /'x' is used where it is not in scope/,
  ],
  ["a missing return", onBody(({ args }) => make.block(args.slice(0, 1))), /the end is reached with no return/],
  [
    "a stray break",
    onBody(({ args }) => make.block([make.statement("break", undefined, [], 0), ...args])),
    /a break stands where/,
  ],
  ["a node copied by a spread", onBody((body) => ({ ...body, has: 0 })), /stale 'has' bits/],
  ["a write to the input", onBody((body) => body.args.pop()), /failed: Cannot delete/],
])("verification catches %s, and names the pass", (_, run, message) => {
  const broken = () => after(definePass({ name: "broken", run }), "fn f() -> i32 { let x = 1; return x; }");
  expect(broken).toThrow(/^pass 'broken' /);
  expect(broken).toThrow(message);
});

test("a misspelt fact is caught when the pass is defined", () => {
  expect(() => definePass({ name: "p", removes: ["short-circus"], run: (tree) => tree })).toThrow(
    /'short-circus'.*short-circuit/,
  );
});

test("a rule's builder makes a constant from its parts, and refuses the wrong number of them", () => {
  const b = new Builder();
  expect(b.constant(vectorOf(f32, 2), [0.1, 2]).op.value).toEqual([Math.fround(0.1), 2]);
  expect(() => b.constant(vectorOf(f32, 3), [1, 2])).toThrow("vec3<f32> is not made of 2 parts");
});
