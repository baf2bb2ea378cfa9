/** States as rules what the shipped passes do to integers and booleans, shows that they do so, and proves the rules. */
import { pipeline } from "nanoshade";
import {
  Builder,
  basicBlock,
  bool,
  fold,
  i32,
  make,
  Sym,
  sameNode,
  substitute,
  u32,
  vectorOf,
  withArgs,
} from "nanoshade/ir";
import { nameValues, simplifyAlgebra } from "nanoshade/passes";
import { proveRule, rule } from "nanoshade/rules";
import { expect, test } from "vitest";
import { asHelper } from "../../packages/rules/src/templates/helpers.ts";
import { identities } from "../../passes/optimize/src/support/identities.ts";
import { POLYFILLS } from "../../passes/polyfills/src/library.ts";
import { treeOf } from "../support/listing.ts";

const isExact = ({ scalar }) => scalar.family !== "float";

function exact(before, after, { types, ...others } = {}) {
  const all = Object.fromEntries(before.match(/\$\w+/g).map((name) => [name, isExact]));
  return rule(before, after, { ...others, types: { ...all, ...types } });
}

const applied = (name, a, b) => (/\w/.test(name) ? `${name}(${a}, ${b})` : `(${a} ${name} ${b})`);

/** Each row of the table, at each scalar and size. A row applies only where its operation does. */
const tabled = [...identities()].flatMap(([name, results]) =>
  Object.entries(results).flatMap(([operand, result]) =>
    [i32, u32, ...(/^([&|]|[=!]=)$/.test(name) ? [bool] : [])].flatMap((scalar) =>
      [scalar, vectorOf(scalar, 3)].map((type) => {
        const spelt = (term, of) =>
          term === "x"
            ? "$x"
            : term === "~0"
              ? `${scalar === bool ? "!" : "~"}${of}()`
              : `${of}(${term === "0" ? "" : term})`;
        const right = /<<|>>/.test(name) ? type.name.replace("i32", "u32") : type.name;
        const after = /^[=!<>]=?$/.test(name) ? `$T(${result === "1"})` : spelt(result, type.name);
        return rule(applied(name, "$x", spelt(operand, right)), after, { types: { $x: type } });
      }),
    ),
  ),
);

const OPPOSITES = { "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };

const coded = [
  ...["-", "~", "!"].map((name) => exact(`${name}(${name}$x)`, "$x")),
  ...Object.entries(OPPOSITES).map(([name, opposite]) => exact(`!($x ${name} $y)`, `$x ${opposite} $y`)),
  ...["+", "*", "&", "|", "^", "min", "max"].flatMap((name) =>
    [i32, u32].map((type) =>
      rule(applied(name, applied(name, "$x", "$a"), "$b"), applied(name, "$x", applied(name, "$a", "$b")), {
        constants: ["$a", "$b"],
        types: { $x: type, $a: type, $b: type },
      }),
    ),
  ),
  exact("$x == true", "$x"),
  exact("$x != false", "$x"),
  exact("$x == false", "!$x"),
  exact("$x != true", "!$x"),
  exact("all($x)", "$x"),
  exact("any($x)", "$x"),
  exact("select($x, $y, false)", "$x"),
  exact("select($x, $y, true)", "$y"),
  exact("select($x, $x, $c)", "$x"),
  exact("select($x, $y, !$c)", "select($y, $x, $c)"),
  exact("select(false, $y, $c)", "$c & $y"),
  exact("select($c, $y, $c)", "$c & $y"),
  exact("select($x, true, $c)", "$c | $x"),
  exact("select($x, $c, $c)", "$c | $x"),
  exact("select(true, false, $c)", "!$c"),
  exact("i32(u32($x))", "$x", { types: { $x: i32 } }),
  exact("bitcast<u32>(i32($x))", "$x", { types: { $x: u32 } }),
];

/** What the pass makes of an expression, with the values that it names put back in place. */
function simplified(expression, symbols) {
  const exit = { kind: "return", value: expression, targets: [] };
  const fn = {
    symbol: new Sym("function", "f", expression.type),
    name: "f",
    parameters: symbols.map((symbol) => ({ symbol })),
    locals: [],
    blocks: [basicBlock({ phis: [], instructions: [], exit })],
  };
  const graph = { ...treeOf(""), language: "graph", functions: [fn] };
  const [block] = pipeline(nameValues, simplifyAlgebra).run(graph).output.functions[0].blocks;
  return block.instructions.reduceRight(
    (value, { op, args }) => substitute(value, new Map([[op, args[0]]])),
    block.exit.value,
  );
}

const folded = (node) => fold(withArgs(node, node.args.map(folded)));

test("simplify-algebra does what the rules say", () => {
  for (const { name, constants, typings } of [...tabled, ...coded]) {
    for (const { symbols, before, after } of typings) {
      const given = constants.map((each, i) => [symbols.get(each), make.constant(symbols.get(each).type, 6 + 6 * i)]);
      const [left, right] = [before, after].map((side) => folded(substitute(side, new Map(given))));
      expect(sameNode(simplified(left, [...symbols.values()]), right), `${name} at ${before.type.name}`).toBe(true);
    }
  }
});

/** A rule whose right side is what the polyfill writes. */
function polyfilled(name, operands) {
  const stated = exact(`${name}(${operands})`, `${name}(${operands})`);
  const typings = stated.typings.map((typing) => {
    const b = new Builder();
    const { args, type } = typing.before;
    const body = b.block(() => b.return(POLYFILLS[name].write(b, ...args)));
    const parameters = args.map(({ op }) => ({ symbol: op }));
    const fn = asHelper({ symbol: new Sym("function", name, type), name, parameters, locals: [], body });
    return { ...typing, after: b.call(fn.symbol, args) };
  });
  return { ...stated, name: `the polyfill of ${name}`, typings };
}

const polyfills = [
  ..."countLeadingZeros countTrailingZeros pack4xI8 pack4xU8 pack4xI8Clamp pack4xU8Clamp unpack4xI8 unpack4xU8"
    .split(" ")
    .map((name) => polyfilled(name, "$x")),
  ...["dot", "dot4I8Packed", "dot4U8Packed"].map((name) => polyfilled(name, "$x, $y")),
];

// Hundreds of questions to the solver are too slow for every run of the tests, so only `pnpm fuzz` asks them.
test.runIf(process.env.NANOSHADE_SEEDS)("the rules and the polyfills are proved", async () => {
  const doubts = [];
  for (const each of [...tabled, ...coded, ...polyfills]) {
    const { verdict, message } = await proveRule(each, { timeout: 120_000 });
    if (verdict !== "proved") doubts.push(message);
  }
  expect(doubts).toEqual([]);
});
