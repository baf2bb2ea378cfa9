import fc from "fast-check";
import { pipeline } from "nanoshade";
import { seedsFor } from "nanoshade/testing";
import { expect, test } from "vitest";
import { expressionText } from "../print-syntax.ts";
import { parseGlsl } from "./parse-glsl.ts";

const { seed, runs: numRuns } = seedsFor({ runs: 300 });

/** The specification's table of operators, from the tightest to the loosest. */
const [POSTFIX, PREFIX, CONDITIONAL, ASSIGNMENT, SEQUENCE] = [2, 3, 15, 16, 17];
const BINARY = ["* / %", "+ -", "<< >>", "< > <= >=", "== !=", "&", "^", "|", "&&", "^^", "||"].flatMap((row, i) =>
  row.split(" ").map((operator) => [operator, PREFIX + 1 + i]),
);

/** An expression's tokens, with only the parentheses that it needs, and the tree that they must give. */
const node = (level, tokens, head, ...args) => ({
  level,
  tokens: tokens.flat(),
  tree: args.length > 0 ? `(${head} ${args.map(({ tree }) => tree).join(" ")})` : head,
});
const within = (most, { level, tokens }) => (level > most ? ["(", ...tokens, ")"] : tokens);

const { expression } = fc.letrec((tie) => {
  const of = (choices, build) =>
    fc
      .tuple(fc.constantFrom(...choices), ...Array(build.length - 1).fill(tie("expression")))
      .map((all) => build(...all));
  return {
    expression: fc.oneof(
      { maxDepth: 4 },
      of(["a", "b", "1", "0x1E", "2.e-1"], (text) => node(1, [text], text)),
      of(BINARY, ([op, level], a, b) => node(level, [within(level, a), op, within(level - 1, b)], op, a, b)),
      of(["-", "+", "!", "~", "++"], (op, a) => node(PREFIX, [op, within(PREFIX, a)], op, a)),
      of(["++", "--"], (op, a) => node(POSTFIX, [within(POSTFIX, a), op], `postfix${op}`, a)),
      of(["x"], (name, a) => node(POSTFIX, [within(POSTFIX, a), ".", name], `.${name}`, a)),
      of(["index"], (kind, a, b) => node(POSTFIX, [within(POSTFIX, a), "[", b.tokens, "]"], kind, a, b)),
      of(["f", "vec2"], (name, a) => node(POSTFIX, [name, "(", within(ASSIGNMENT, a), ")"], name, a)),
      of(["=", "<<=", "%="], (op, a, b) => node(ASSIGNMENT, [within(PREFIX, a), op, within(ASSIGNMENT, b)], op, a, b)),
      of([","], (op, a, b) => node(SEQUENCE, [within(ASSIGNMENT, a), op, within(ASSIGNMENT, b)], "sequence", a, b)),
      of(["conditional"], (kind, a, b, c) =>
        node(CONDITIONAL, [within(CONDITIONAL - 1, a), "?", b.tokens, ":", within(CONDITIONAL, c)], kind, a, b, c),
      ),
    ),
  };
});

const BLANKS = [" ", "\r\n", "\t", " /* # */ ", " // \\\n still a comment\n", "\n#if 0\n?\n#endif\n", " NOTHING "];

test("parse-glsl gives the tree that precedence says, whatever lies between tokens", () => {
  const property = fc.property(expression, fc.nat(), ({ tokens, tree }, shift) => {
    const text = tokens.map((token, i) => token + BLANKS[(i + shift) % BLANKS.length]).join("");
    const { output } = pipeline(parseGlsl).run(`#version 300 es\n#define NOTHING\nvoid f() { ${text}; }`);
    expect(expressionText(output.declarations[0].body.statements[0].value)).toBe(tree);
  });
  fc.assert(property, { seed, numRuns });
});
