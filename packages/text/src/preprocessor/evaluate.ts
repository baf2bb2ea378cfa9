/** The expressions of `#if` and `#line`, whose values are signed integers of 32 bits. */

import { requireDepth } from "./limits.ts";
import { type DirectiveLine, errorAt, type Token } from "./tokens.ts";

type Operator = readonly [precedence: number, apply: (a: number, b: number) => number | boolean];

const BINARY: Readonly<Record<string, Operator>> = {
  "||": [1, (a, b) => a !== 0 || b !== 0],
  "&&": [2, (a, b) => a !== 0 && b !== 0],
  "|": [3, (a, b) => a | b],
  "^": [4, (a, b) => a ^ b],
  "&": [5, (a, b) => a & b],
  "==": [6, (a, b) => a === b],
  "!=": [6, (a, b) => a !== b],
  "<": [7, (a, b) => a < b],
  ">": [7, (a, b) => a > b],
  "<=": [7, (a, b) => a <= b],
  ">=": [7, (a, b) => a >= b],
  "<<": [8, (a, b) => a << b],
  ">>": [8, (a, b) => a >> b],
  "+": [9, (a, b) => a + b],
  "-": [9, (a, b) => a - b],
  "*": [10, (a, b) => Math.imul(a, b)],
  "/": [10, (a, b) => a / b],
  "%": [10, (a, b) => a % b],
};

/** The value of a decimal, octal or hexadecimal integer with no suffix, or NaN if the text is none. */
export function integerValue(text: string): number {
  if (/^0[0-7]*$/.test(text)) return Number.parseInt(text, 8);
  return /^(?:[1-9]\d*|0x[\da-f]+)$/i.test(text) ? Number(text) : Number.NaN;
}

function literalValue(token: Token): number {
  const value = integerValue(token.text.replace(/u$/i, ""));
  if (Number.isNaN(value))
    throw errorAt(token, `the preprocessor computes only with integers, and '${token.text}' is none`);
  if (value >= 2 ** 32) throw errorAt(token, `${token.text} does not fit in 32 bits`);
  return value | 0;
}

/** Reads one expression from a line whose macros have been expanded. If `isLax`, a name counts as 0. */
export function evaluate(line: DirectiveLine, isLax: boolean): number {
  /** An operand that `&&` or `||` passes over is not live, and only its form can be wrong. */
  function operand(isLive: boolean, depth: number): number {
    const token = line.next;
    if (token?.kind === "number") return literalValue(line.take("number", ""));
    if (token?.kind === "name") {
      if (isLive && !isLax)
        throw errorAt(token, `'${token.text}' is not a macro: to test for that, write 'defined(${token.text})'`);
      line.take("name", "");
      return 0;
    }
    requireDepth(depth, token ?? line.name, "the expression nests");
    if (line.accept("+")) return operand(isLive, depth + 1);
    if (line.accept("-")) return -operand(isLive, depth + 1) | 0;
    if (line.accept("~")) return ~operand(isLive, depth + 1);
    if (line.accept("!")) return Number(operand(isLive, depth + 1) === 0);
    if (!line.accept("(")) throw line.expected("an expression");
    const value = expression(0, isLive, depth + 1);
    line.expect(")");
    return value;
  }

  function expression(weakest: number, isLive: boolean, depth: number): number {
    let left = operand(isLive, depth);
    for (let token = line.next; token?.kind === "symbol" && BINARY[token.text]?.[0] > weakest; token = line.next) {
      const { text } = line.take("symbol", "");
      const [precedence, apply] = BINARY[text];
      const isDecided = text === (left === 0 ? "&&" : "||");
      const right = expression(precedence, isLive && !isDecided, depth + 1);
      if (isLive && right === 0 && (text === "/" || text === "%")) throw errorAt(token, "this divides by zero");
      if (isLive && right >>> 0 > 31 && (text === "<<" || text === ">>"))
        throw errorAt(token, `this shifts by ${right}, which is not from 0 to 31`);
      left = Number(apply(left, right)) | 0;
    }
    return left;
  }

  return expression(0, true, 0);
}
