/** Joins phrases with operators. Bitwise and logical ones get the parentheses that a reader needs, beyond C's. */

import { leftAssociative, nonAssociative, type Precedence, parenthesized } from "@nanoshade/text";
import { Level, type Phrase, type Printer } from "./printer.ts";

function precedenceOf(operator: string): Precedence {
  if (operator === "*" || operator === "/" || operator === "%") return leftAssociative(Level.Product);
  if (operator === "+" || operator === "-") return leftAssociative(Level.Sum);
  if (operator === "<<" || operator === ">>") return nonAssociative(Level.Shift, Level.Unary);
  if (operator === "&" || operator === "|" || operator === "^") return nonAssociative(Level.Bitwise, Level.Unary);
  if (operator === "&&" || operator === "||") return nonAssociative(Level.Logical, Level.Comparison);
  return nonAssociative(Level.Comparison, Level.Shift);
}

export const within = ({ text, level }: Phrase, loosest: number): string => parenthesized(text, level, loosest);

export function binary(p: Printer, first: Phrase, operator: string, second: Phrase): Phrase {
  const { own, left, right } = precedenceOf(operator);
  const chains = own >= Level.Bitwise && first.operator === operator;
  const text = p.room.fit(`${within(first, chains ? own : left)} ${operator} ${within(second, right)}`);
  return { text, level: own, operator };
}

/** Two minus signs together would be a decrement. */
export function unary(operator: string, operand: Phrase): Phrase {
  const loosest = operator === "-" && operand.text.startsWith("-") ? Level.Primary : Level.Unary;
  return { text: operator + within(operand, loosest), level: Level.Unary };
}

export function conditional(p: Printer, condition: Phrase, accept: Phrase, reject: Phrase): Phrase {
  const [first, second, third] = [condition, accept, reject].map((operand) => within(operand, Level.Logical));
  return { text: p.room.fit(`${first} ? ${second} : ${third}`), level: Level.Conditional };
}
