import { pipeline } from "nanoshade";
import { f32, graphLanguage, i32, u32 } from "nanoshade/ir";
import { rule, rulePass } from "nanoshade/rules";
import { describe, expect, test } from "vitest";
import { after, leavesAlone, treeOf } from "../../../../test/support/listing.ts";
import { ssaAfter } from "../../../../test/support/optimizer-passes.ts";

const PRELUDE = `var<private> n: u32; var<private> c: bool; override o = 1u; @group(0) @binding(0) var<uniform> u: u32;
  fn next() -> u32 { n++; return n; }`;
const sourceFor = (body) => `${PRELUDE} fn main(x: u32, y: u32, v: vec2u, f: f32) { ${body} }`;
const passOf = (rules, options) => rulePass("rules", [rules].flat(), options);
const main = (rules, body) =>
  after(passOf(rules), sourceFor(body))
    .replace(/^.*fn main.*?\{\s|\s\}\s$/gs, "")
    .replace(/\s+/g, " ")
    .trim();
const typesOf = ({ typings }) =>
  typings.map(({ symbols }) => [...symbols.values()].map(({ type }) => type.name).join());

describe("types", () => {
  test("a rule applies where both sides are well typed", () => {
    expect(typesOf(rule("$x / 4", "$x >> 2"))).toEqual(["i32", "u32"]);
    expect(typesOf(rule("$x / 4", "$x >> $T(2)"))).toEqual(["u32", "vec2<u32>", "vec3<u32>", "vec4<u32>"]);
    expect(rule("transpose(transpose($m))", "$m").typings).toHaveLength(18);
    expect(rule("insertBits($a, $b, $c, $d)", "$a").typings).toHaveLength(8);
    expect(rule("vec4($a, $b, $c, $d).x", "$a").typings).toHaveLength(5);
  });

  test("and where its conditions allow", () => {
    const types = { $a: [f32, i32], $b: ({ kind }) => kind === "scalar" };
    expect(typesOf(rule("$a * $b", "$b * $a", { types }))).toEqual(["i32,i32", "f32,f32"]);
  });

  test("a number also matches a vector that is full of it", () => {
    expect(main(rule("$x * 1", "$x"), "_ = v * vec2(1); _ = v * vec2(1, 2); _ = f * 1; _ = x * vec2(1u);")).toBe(
      "_ = v; _ = v * vec2u(1u, 2u); _ = f; _ = x * vec2u(1u);",
    );
  });
});

describe("operands", () => {
  test.each([
    ["$a + $b", "$b + $a", "n = next() + n;", "let t = next(); let t_1 = n; n = t_1 + t;"],
    ["$a + $b", "$b + $a", "_ = x + n;", "_ = n + x;"],
    ["$a * 2", "$a + $a", "n = n - next() * 2;", "let t = n; let t_1 = next(); n = t - (t_1 + t_1);"],
    ["$a * 0", "0", "n = next() * 0 + u * 0 + x * 0;", "_ = next(); _ = u; n = 0u;"],
    ["$a & $b", "$a && $b", "c = c & (next() > 0);", "let t = c; let t_1 = next() > 0u; c = t && t_1;"],
  ])("%s => %s evaluates them as `%s` did", (before, after, body, expected) => {
    expect(main(rule(before, after), body)).toBe(expected.replace("_ = next()", "next()"));
  });

  test("a variable that is used twice matches equal expressions that nothing can change", () => {
    const cancel = rule("$a + $b - $a", "$b");
    expect(main(cancel, "n = (n * y) + x - (n * y); n = x + next() - x;")).toBe("_ = n * y; n = x; n = next();");
    for (const body of ["n = next() + x - next();", "n = n + next() - n;", "n = x + 1 - y;"])
      expect(leavesAlone(passOf(cancel), sourceFor(body)), body).toBe(true);
  });

  test("what && may skip is matched only if it is harmless", () => {
    const eager = rule("$a && $b", "$a & $b");
    expect(main(eager, "c = c && n > 0;")).toBe("c &= n > 0u;");
    for (const body of ["c = c && next() > 0;", "c = c && 1 / o > 0;", "c = c && dpdx(f) > 0;"])
      expect(leavesAlone(passOf(eager), sourceFor(body)), body).toBe(true);
  });
});

describe("constants", () => {
  const body = "n = x * 8 + x * 6 + x * y; _ = v * vec2(2, 4); _ = v * vec2(2, 3);";
  const expected = "n = (x << 3u) + x * 6u + x * y; _ = v << vec2u(1u, 2u); _ = v * vec2u(2u, 3u);";

  test("as WGSL", () => {
    expect(main(rule("$x * $c", "$x << firstTrailingBit($c)", { where: "countOneBits($c) == $T(1)" }), body)).toBe(
      expected,
    );
  });

  test("as JavaScript", () => {
    const computed = { $k: ({ $c }) => Math.log2($c) };
    expect(main(rule("$x * $c", "$x << $k", { constants: ["$c"], computed }), body)).toBe(expected);
  });

  test("a function cannot read a variable that is no constant", () => {
    const careless = rule("$x * $c", "$x", { where: ({ $c }) => $c === 1 });
    expect(() => main(careless, body)).toThrow("reads the value of $c, so it must list that in 'constants'");
  });

  test.each([
    ["$x - $x", "0", "n = y / (x - x);"],
    ["$x - $x", "0", "n = y << ((x - x) + 40);"],
    ["$x | 9", "9", "var a: array<u32, 2>; n = a[x | 9];"],
    ["$x * 1", "3e38", "_ = f * 1 * 2;"],
    ["$x * $a * $b", "$x * ($a * $b)", "_ = f * 1e30 * 1e30;"],
    ["$x << $a << $b", "$x << ($a + $b)", "n = (x << 20) << 20;"],
  ])("%s => %s leaves `%s` valid", (before, replacement, statements) => {
    const pass = passOf(rule(before.replace("$x << $a", "($x << $a)"), replacement));
    expect(leavesAlone(pass, sourceFor(statements))).toBe(false);
    expect(() => treeOf(after(pass, sourceFor(statements)))).not.toThrow();
  });
});

describe("a pass", () => {
  test("tries the other rules on a result, and ends although they undo each other", () => {
    const rules = [rule("$c + $x", "$x + $c", { constants: ["$c"] }), rule("$x + 0", "$x")];
    expect(main(rules, "n = 0 + (0 + x);")).toBe("n = x;");
    expect(main([rule("$a | $b", "~(~$a & ~$b)"), rule("$a & $b", "~(~$a | ~$b)")], "n = x | y;")).toBe(
      "n = ~~(~~x | ~~y);",
    );
    const growing = Array.from({ length: 12 }, (_, i) =>
      rule("$x ^ $y", `($x ^ ${i}) ^ ($y ^ ${i})`, { types: { $x: u32 } }),
    );
    expect(main(growing, "n = x ^ y;").length).toBeLessThan(5000);
  });

  test("works out the facts that it introduces", () => {
    expect(passOf(rule("$x * 2", "$x + $x")).introduces).toEqual([]);
    expect(passOf(rule("$x / 4", "$x >> 2")).introduces).toEqual([]);
    expect(passOf(rule("$x % $y", "$x - $x / $y * $y")).introduces).toContain("division-needs-guard");
    expect(passOf(rule("clamp($x, 0, 1)", "saturate($x)")).introduces).toEqual(["emulated-builtin"]);
    expect(passOf(rule("$a & $b", "$a && $b")).introduces).toEqual(["short-circuit"]);
  });

  test("sees through the names of values in a Graph", () => {
    const rules = [
      rule("($x + $a) + $b", "$x + ($a + $b)", { constants: ["$a", "$b"] }),
      rule("!($a | $b)", "!$a && !$b"),
    ];
    const source = `fn f(x: u32, p: bool, q: bool) -> u32 { let a = x + 1; if !(p | q) { return a + 2; } return 0; }`;
    expect(ssaAfter(passOf(rules, { from: graphLanguage }), source)).toMatchInlineSnapshot(`
      "
      fn f(x: u32, p: bool, q: bool) -> u32 {
      block0: merge block2
        let a = x + 1u
        let v = p | q
        let v_1 = !p & !q
        branch v_1 -> block1, block2
      block1:
        let v_2 = x + 3u
        return v_2
      block2:
        return 0u
      }
      "
    `);
    expect(() => passOf(rule("$a && $b", "$a & $b"), { from: graphLanguage })).toThrow("which Graph does not have");
  });

  test("gives back a module in which nothing matches", () => {
    const tree = treeOf(sourceFor("c = c && x > 1;"));
    expect(pipeline(passOf(rule("$x * 2", "$x + $x"))).run(tree).output).toBe(tree);
  });
});

describe("a mistake", () => {
  test("is pointed at", () => {
    expect(() => rule("$x * 2", "$x + sqr($x)")).toThrowErrorMatchingInlineSnapshot(`
      [TypeError: in the right side of the rule '$x * 2 => $x + sqr($x)', at 1:6: error: 'sqr' is not declared: did you mean 'sqrt'?
       1 | $x + sqr($x)
         |      ^^^^^^^]
    `);
    expect(() => rule("$x > 1", "$x - 1")).toThrowErrorMatchingInlineSnapshot(`
      [TypeError: in the right side of the rule '$x > 1 => $x - 1', at 1:1: error: no types fit. With $x: i32, the right side must be bool, but is i32: convert it with bool(…)
       1 | $x - 1
         | ^^^^^^]
    `);
    expect(() => rule("1 + sin($x & $x)", "$x")).toThrowErrorMatchingInlineSnapshot(`
      [TypeError: in the left side of the rule '1 + sin($x & $x) => $x', at 1:9: error: no types fit. With $x: i32, argument 1 of 'sin' cannot be i32 in a call with (i32): convert it with f32(…)
       1 | 1 + sin($x & $x)
         |         ^^^^^^^]
    `);
  });

  test.each([
    [() => rule("$x +", "$x"), "expected an expression, but found the end"],
    [() => rule("$x + 1;", "$x"), "expected the end of the expression"],
    [() => rule("$x + 1", "$y"), "'$y' is not on the left side"],
    [() => rule("x + 1", "x"), "'x' is not declared"],
    [() => rule("$x", "$x + 0"), "must be an operation on a variable"],
    [() => rule("$T($x)", "$x"), "only the right can use it"],
    [() => rule("$x + 1"), "needs two pieces of WGSL"],
    [() => rule("$x + 1", "$x", { type: {} }), "has no condition 'type': did you mean 'types'?"],
    [() => rule("$x + 1", "$x", { types: { x: u32 } }), "has no variable 'x'"],
    [() => rule("$x + 1", "$x", { types: { $x: "u32" } }), "must be a scalar, vector or matrix type"],
    [() => rule("$x + 1", "$x", { types: { $x: [] } }), "no type is left"],
    [() => rule("$x + 1", "$x", { constants: ["$c"] }), "has no variable '$c'"],
    [() => rule("$x + $c", "$x", { where: "$c + 1" }), "a condition must be bool"],
    [() => rule("$x + $c", "$x", { where: "dpdx($c) > 0" }), "must be known before the shader runs"],
    [() => rule("$x + 1", "$x", { computed: { $x: () => 1 } }), "needs a new name"],
    [() => rule("$x + 1", "$x", { functions: [{}] }), "what template.function gives"],
    [() => rulePass("none", []), "a list of what rule gives"],
    [() => passOf(rule("$x + 1", "$x"), { form: graphLanguage }), "did you mean 'from'?"],
  ])("is refused: %s", (make, message) => expect(make).toThrow(message));
});

test("says that 'types' goes by variable", () => {
  for (const types of [u32, [u32]])
    expect(() => rule("$x * 2", "$x + $x", { types })).toThrow("must name the variables");
});

test("on Graph, a rule leaves alone the constants that no shader can spell, and that no check tries", () => {
  const pass = passOf(rule("$x / $c * $c + $x % $c", "$x", { constants: ["$c"] }), { from: graphLanguage });
  const withDivisor = (c) => ssaAfter(pass, `fn f(x: u32) -> u32 { let c = ${c}u; return x / c * c + x % c; }`);
  expect(withDivisor(3)).toMatch(/let \w+ = x\n|return x\n/);
  expect(withDivisor(0)).toContain(" + ");
});
