import { FragmentParser } from "@nanoshade/wgsl";
import { definePass, pipeline } from "nanoshade";
import { Builder, f32, mapFunctions, rewrite, rewriteBlock, u32, withBody } from "nanoshade/ir";
import { addHelpers, template } from "nanoshade/rules";
import { checkPass } from "nanoshade/testing";
import { expect, test, vi } from "vitest";
import { after, treeOf } from "../../../../test/support/listing.ts";

const INTRODUCES = ["local-declaration", "short-circuit", "early-failure", "index-needs-guard"];
const passOf = (rules) => definePass({ name: "templated", introduces: INTRODUCES, run: rewrite(rules) });
const onMax = (make) =>
  passOf({ builtin: ({ op, type, args }, b) => (op.name === "max" ? make(b, ...args, type) : undefined) });
const PRELUDE = "var<private> n: u32; override o = 1u; fn next() -> u32 { n++; return n; }";
const main = (pass, body) => after(pass, `${PRELUDE} fn main(x: u32) { ${body} }`).replace(/^.*(?=fn main)/s, "\n");

const bySelect = onMax((b, x, y) => template.expression(b)`select(${x}, ${y}, ${y} > ${x})`);

test("evaluates each hole once and in order", () => {
  expect(main(bySelect, "n = max(next(), n); n = max(x, 3); n = n + max(x + 1, next());")).toMatchInlineSnapshot(`
    "
    fn main(x: u32) {
      let t = next();
      let t_1 = n;
      n = select(t, t_1, t_1 > t);
      n = select(x, 3u, 3u > x);
      let t_2 = n;
      let t_3 = x + 1u;
      let t_4 = next();
      n = t_2 + select(t_3, t_4, t_4 > t_3);
    }
    "
  `);
});

test("leaves holes in place where that keeps their order, and not where the template could skip or change them", () => {
  const inOrder = onMax((b, x, y) => template.expression(b)`${x} + ${y} * ${2}`);
  expect(main(inOrder, "n = max(next(), n);")).toContain("n = next() + n * 2u;");
  const skipping = onMax((b, x, y) => template.expression(b)`u32(${x} > 0 && ${y} > 0)`);
  expect(main(skipping, "n = max(x, next());")).toMatch(/let t = next\(\);\s+n = u32\(x > 0u && t > 0u\)/);
});

test("a shader's constant or override cannot make the result invalid", () => {
  const dividing = onMax((b, x, y) => template.expression(b)`${x} / ${y}`);
  expect(main(dividing, "n = max(x, 0); n = max(x, o); n = max(x, 2);")).toMatchInlineSnapshot(`
    "
    fn main(x: u32) {
      let v = 0u;
      n = x / v;
      let o_value = o;
      n = x / o_value;
      n = x / 2u;
    }
    "
  `);
});

test("statements take pointers, types and statements, and have fresh symbols", () => {
  const repeated = passOf({
    store: ({ args: [pointer, value] }, b) =>
      template.statements(b)`const one = 1; for (var i = ${value.type}(); i < 2; i += one) { ${pointer} = ${value}; }`,
    if: ({ args: [condition, accept] }, b) =>
      template.statements(b)`if ${condition} { ${accept.args} } else { ${accept.args} }`,
  });
  expect(main(repeated, "var a: array<u32, 2>; a[next()] = n; if x > 0 { let y = x; n = y; }")).toMatchInlineSnapshot(`
    "
    fn main(x: u32) {
      var a: array<u32, 2>;
      let t = next();
      let t_1 = n;
      for (var i = 0u; i < 2u; i++) {
        a[t] = t_1;
      }
      if x > 0u {
        let y = x;
        for (var i = 0u; i < 2u; i++) {
          n = y;
        }
      } else {
        let y = x;
        for (var i = 0u; i < 2u; i++) {
          n = y;
        }
      }
    }
    "
  `);
});

test("jumps in a hole count for the template around it", () => {
  const b = new Builder();
  const exit = b.block(() => template.statements(b, u32)`return 1;`);
  expect(template.function`fn one() -> u32 { loop { ${exit} } }`.symbol.type).toBe(u32);
});

const larger = (type) =>
  template.function`fn larger(a: ${type}, b: ${type}) -> ${type} { return select(a, b, b > a); }`;
const outer = (type) =>
  template.function`fn outer(a: ${type}, b: ${type}) -> ${type} { return ${larger(type)}(a, b); }`;
const byCall = onMax((b, x, y, type) => template.expression(b)`${outer(type)}(${x}, ${y})`);

test("adds each helper once, after the helpers that it calls, even if the pass is run again", () => {
  const source = "fn f(x: u32, y: f32) -> f32 { return f32(max(max(x, 1), 2)) + max(y, 0) + f32(min(x, 3)); }";
  const again = passOf({
    builtin: ({ op, args, type }, b) => (op.name === "min" ? b.call(larger(type).symbol, args) : undefined),
  });
  expect(after([byCall, again], source).match(/fn \w+\(a: \w+/g)).toMatchInlineSnapshot(`
    [
      "fn larger(a: u32",
      "fn outer(a: u32",
      "fn larger_1(a: f32",
      "fn outer_1(a: f32",
    ]
  `);
});

test("a pass that rewrites single blocks adds the helpers itself", () => {
  const run = (tree) =>
    addHelpers(mapFunctions(tree, (fn) => withBody(fn, rewriteBlock(fn.body, byCall.transform.rules))));
  expect(after(definePass({ name: "own", run }), "fn f(x: u32) -> u32 { return max(x, 1); }")).toContain("fn larger(");
});

test("what a template makes points at the code that it replaced", () => {
  const tree = treeOf("fn f(x: u32) -> u32 { return max(x, 1); }");
  const valueIn = ({ functions }) => functions[0].body.args[0].args[0];
  const made = valueIn(pipeline(bySelect).run(tree).output);
  expect([made.span, made.args[2].span]).toEqual([valueIn(tree).span, valueIn(tree).span]);
});

test("parses a template once", () => {
  const parse = vi.spyOn(FragmentParser.prototype, "wholeExpression");
  const values = [1, 2.5].map((each) => template.expression(new Builder(), f32)`${each} * 2`.op.value);
  expect([values, parse.mock.calls.length]).toEqual([[2, 5], 1]);
  parse.mockRestore();
});

test("points into a template at a fault", () => {
  const b = new Builder();
  const [x, y] = [b.let(b.u32(1)), b.let(b.constant(f32, 1))];
  expect(() => template.expression(b)`1 + max(${x}, ${y})`).toThrowErrorMatchingInlineSnapshot(`
    [TypeError: in a template, at 1:13: error: argument 2 of 'max' cannot be f32 in a call with (u32, f32): convert it with u32(…)
     1 | 1 + max($1, $2)
       |             ^^]
  `);
  expect(() => template.statements(b)`let a = ${x}; a += 1;`).toThrow("'a' is a 'let'");
  expect(() => template.expression(b)`${x} +`).toThrow("expected an expression, but found the end");
  expect(() => template.expression(b)`${x} / 0`).toThrow("division by zero");
  expect(() => template.expression(b)`${x} + ${"y"}`).toThrow(/but not text\n.*\n +\| {6}\^\^$/);
  expect(() => template.expression(b)`${x} + ${undefined}`).toThrow("but not undefined");
  expect(() => template.expression(b)`${y} + ${Number.NaN}`).toThrow("but not NaN");
  expect(() => template.function`fn f() -> u32 { return ${x}; }`).toThrow("make this a parameter");
  expect(() => template.expression`1`).toThrow("needs a builder");
  expect(() => template.function("fn f() {}")).toThrow("is for a template literal");
  const declaring = b.block(() => b.let(x)).args;
  expect(() => template.statements(b)`${declaring} _ = ${declaring[0].op};`).toThrow("an earlier hole declares");
});

test("templates keep what a shader does", () => {
  const onIntegers = (make) =>
    onMax((b, x, y, type) => (type.scalar.family === "float" ? undefined : make(b, x, y, type)));
  checkPass(
    onIntegers(
      (b, x, y, type) => template.expression(b)`(${outer(type)}(${x}, ${y}) | ${y}) ^ (${y} & ~max(${y}, ${x}))`,
    ),
    { effort: 0.04 },
  );
});

test("says that text or nothing is in a hole, even where that is also a syntax error", () => {
  const b = new Builder();
  expect(() => template.expression(b)`1 ${"+"} 2`).toThrow(/at 1:3: .* but not text/);
  expect(() => template.statements(b)`if true { ${undefined} }`).toThrow(/at 1:11: .* but not undefined/);
});
