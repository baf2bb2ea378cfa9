import { graphLanguage, i32, u32 } from "nanoshade/ir";
import { rule, rulePass } from "nanoshade/rules";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";

const isExact = ({ scalar, count }) => scalar.family !== "float" && count < 3;
const types = { $a: isExact };

/** They drop, repeat and reorder their operands, and make constants of what was not. */
const rules = [
  rule("$a - $a", "$T()", { types }),
  rule("$a + $b", "$b + $a", { types }),
  rule("$a ^ $b", "($a | $b) - ($b & $a)", { types }),
  rule("$a * $b", "$a << firstTrailingBit($b)", { types, where: "countOneBits($b) == $T(1)" }),
  rule("select($a, $b, true)", "$b", { types }),
  rule("$a & $b", "$b && $a"),
];

test("rules keep what a Tree does, and each is counted", () => {
  const all = [...rules, rule("$a || $b", "$b | $a")];
  const { hits } = checkPass(rulePass("shuffle", all), { runs: 5 });
  expect(Object.keys(hits)).toEqual(all.map(({ name }) => name));
});

test("rules keep what a Graph does", () => {
  expect(checkPass(rulePass("shuffle", rules, { from: graphLanguage }), { runs: 3 }).agreed).toBeGreaterThan(0);
});

test("a shift is not a division of an i32", () => {
  expect(() => checkPass(rulePass("shift", [rule("$x / 4", "$x >> 2")]))).toThrow(/array<i32>[\s\S]*= \[-1\]/);
});

test("a rule is tried at each type, and with constants that chance would not give", () => {
  const atOneType = rule("$x * 2", "$x + $x * $T(all(vec4($x) == vec4($x)))", { types: { $x: u32 } });
  const rare = rule("($x << $a) >> $b", "$x", { types: { $x: i32 }, where: "$a + $b == 37" });
  expect(checkPass(rulePass("right", [atOneType]), { effort: 0 }).hits).toEqual({ [atOneType.name]: 1 });
  expect(() => checkPass(rulePass("wrong", [rare]), { effort: 0 })).toThrow("changes what a program does");
  const atVectors = rule("all($x)", "any($x)");
  expect(() => checkPass(rulePass("wrong", [atVectors]), { effort: 0 })).toThrow("changes what a program does");
});

test("a rule that never fires fails the check", () => {
  const shadowed = [
    rule("$a + $b", "$a - ~$b - 1", { types: { $a: u32 } }),
    rule("$x + 0", "$x", { types: { $x: u32 } }),
  ];
  expect(() => checkPass(rulePass("shadowed", shadowed), { effort: 0 })).toThrow(
    "the rule '$x + 0 => $x' of pass 'shadowed' never fired",
  );
});
