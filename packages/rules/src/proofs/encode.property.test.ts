import { seedsFor } from "nanoshade/testing";
import { expect, test } from "vitest";
import {
  binaryOperators,
  builtinFunctions,
  fold,
  make,
  numbersOf,
  substitute,
  unaryOperators,
} from "../../../ir/src/index.ts";
import { Random, times } from "../../../testing/src/random.ts";
import { randomScalar } from "../../../testing/src/scalars.ts";
import { rule } from "../patterns/rule.ts";
import { BY_COMPONENT, UNARY, WHOLE } from "./builtins.ts";
import { encode } from "./encode.ts";
import { Solver } from "./solver.ts";

const isExact = ({ scalar }) => scalar.family !== "float";
const NAMES = ["$a", "$b", "$c", "$d"];

const calls = [...builtinFunctions.values()]
  .filter(({ isConst }) => isConst)
  .map(({ name, signatures }) => `${name}(${NAMES.slice(0, signatures[0].parameters.length)})`);
const PATTERNS = [
  ...[...binaryOperators.keys(), "&&", "||"].map((name) => `$a ${name} $b`),
  ...[...unaryOperators.keys()].map((name) => `${name}$a`),
  ...calls,
  ...["bool($a)", "i32($a)", "vec2u($a)", "vec3($a)", "vec3($a, $b)", "bitcast<vec2i>($a)", "$a.y", "$a.zxx", "$a[1]"],
];

/** Each typing at which an operation has only integers and booleans. */
function typingsOf(pattern) {
  const types = Object.fromEntries(NAMES.filter((name) => pattern.includes(name)).map((name) => [name, isExact]));
  try {
    return rule(pattern, pattern, { types }).typings.filter(({ before: { type } }) => type.scalar && isExact(type));
  } catch (error) {
    if (error.message.includes("no types fit")) return [];
    throw error;
  }
}

test("the formulas give what the kernels do, for every operation on integers and booleans", async () => {
  const { seed, runs } = seedsFor({ runs: 4 });
  const random = new Random(seed);
  const solver = new Solver("z3-solver");
  const covered = new Set();
  for (const pattern of PATTERNS) {
    const typings = typingsOf(pattern);
    if (typings.length === 0) continue;
    const cases = times(Math.max(runs, typings.length), (i) => {
      const { symbols, before } = typings[i % typings.length];
      const drawn = (type) =>
        type.kind === "scalar" ? randomScalar(random, type, "edges") : times(type.count, () => drawn(type.scalar));
      covered.add(before.op?.name);
      return substitute(
        before,
        new Map([...symbols.values()].map((symbol) => [symbol, make.constant(symbol.type, drawn(symbol.type))])),
      );
    });
    const words = cases.flatMap((each) => encode(each, new Map()));
    const answer = [...(await solver.inTurn(() => solver.solve([], words, 60_000)))];
    for (const each of cases) {
      const expected = numbersOf(fold(each)).map((value) => value >>> 0);
      expect(answer.splice(0, expected.length), `${pattern} of ${JSON.stringify(each.args.map(numbersOf))}`).toEqual(
        expected,
      );
    }
  }
  expect(Object.keys({ ...UNARY, ...BY_COMPONENT, ...WHOLE }).filter((name) => !covered.has(name))).toEqual([]);
});
