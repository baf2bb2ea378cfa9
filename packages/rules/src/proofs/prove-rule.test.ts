import { i32, u32 } from "nanoshade/ir";
import { proveRule, rule, template } from "nanoshade/rules";
import { expect, test } from "vitest";
import { Solver } from "./solver.ts";

const verdictOf = async (...given) => (await proveRule(rule(...given))).verdict;
const types = { $x: u32 };

test("finds a small counterexample, after the types that it proved", async () => {
  const proof = await proveRule(rule("$x / 4", "$x >> 2"));
  expect(proof.counterexample).toEqual({ types: { $x: "i32" }, values: { $x: -1 }, before: 0, after: -1 });
  expect(proof.message).toBe("'$x / 4 => $x >> 2' is wrong: with $x: i32 = -1, the left side is 0 and the right is -1");
});

test("proves a rule for vectors, and for every constant that a condition admits", async () => {
  const mask = ["$x & ~$c", "$x ^ ($x & $c)"];
  expect((await proveRule(rule(...mask))).proved).toHaveLength(8);
  expect(await verdictOf("($x << $c) >> $c", "$x & (~0u >> $c)", { types, where: "$c < 32" })).toBe("proved");
  expect(await verdictOf("($x << $a) << $b", "$x << ($a + $b)", { types, where: "$a < 32 && $b < 32" })).toBe(
    "counterexample",
  );
  expect(await verdictOf("$v.xy", "$v.xx", { types: { $v: ({ scalar }) => scalar === i32 } })).toBe("counterexample");
});

test("sees into the functions that a rule calls", async () => {
  const larger = template.function`fn larger(a: u32, b: u32) -> u32 { var r = a; if b > a { r = b; } return r; }`;
  expect(await verdictOf("max($x, $y)", "larger($x, $y)", { functions: [larger] })).toBe("proved");
  expect(await verdictOf("min($x, $y)", "larger($x, $y)", { functions: [larger] })).toBe("counterexample");
});

test("claims no more than it proved", async () => {
  expect(await proveRule(rule("$x * 1", "$x"))).toMatchObject({
    verdict: "unknown",
    message: expect.stringContaining("at $x: f32, it has a value of type f32. Cases proved: 8 of"),
  });
  expect(await verdictOf("$x + $c", "$x", { types, where: "$c != $c" })).toBe("unknown");
  const stale = template.function`fn stale(a: u32) -> u32 { var v = a; let p = &v; v = 0; return *p; }`;
  expect(await verdictOf("$x + 0", "stale($x)", { functions: [stale] })).toBe("unknown");
  expect(await verdictOf("subgroupMax($x)", "$x", { types })).toBe("unknown");
  expect(await verdictOf("vec2($x)[$i]", "$x", { types })).toBe("unknown");
  const hard = rule("$x % $y", "$x - $x / $y * $y", { types: { $x: u32, $y: u32 }, where: "$y > 0" });
  expect((await proveRule(hard, { timeout: 100 })).message).toContain("ran out of time");
});

test("conditions in JavaScript are proved at given constants, and otherwise only refuted", async () => {
  const shift = (places) =>
    rule("$x * $c", "$x << $k", { types: { $x: u32, $c: u32 }, constants: ["$c"], computed: { $k: places } });
  const right = shift(({ $c }) => Math.log2($c));
  expect((await proveRule(right)).verdict).toBe("unknown");
  expect(await proveRule(right, { at: [{ $c: 8 }] })).toMatchObject({
    verdict: "proved",
    proved: ["$x: u32, $c: u32, $c = 8"],
  });
  expect((await proveRule(right, { at: [{ $c: 8 }, { $c: 6 }] })).message).toContain("it does not apply at $c = 6");
  expect((await proveRule(shift(({ $c }) => $c / 2))).counterexample.values.$c).toBe(0);
  await expect(proveRule(right, { at: [{ c: 8 }] })).rejects.toThrow("has no constant 'c'");
  await expect(proveRule(right, { timout: 1 })).rejects.toThrow("did you mean 'timeout'?");
});

test("says what to install if the solver is missing", async () => {
  await expect(new Solver("absent-solver").inTurn(() => 0)).rejects.toThrow("npm install --save-dev absent-solver");
});
