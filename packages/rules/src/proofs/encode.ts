/** Turns expressions of integers and booleans into formulas, one for each component. */
import {
  type BuiltinCall,
  bool,
  type Call,
  type Expression,
  i32,
  make,
  numbersOf,
  type Statement,
  type Sym,
  scalarOf,
  storedType,
  type Type,
} from "@nanoshade/ir";
import { definitionOf } from "../templates/helpers.ts";
import { BY_COMPONENT, UNARY, WHOLE } from "./builtins.ts";
import { apply, choose, literal, test, type Word } from "./words.ts";

/** Something that a formula cannot say exactly. Its message completes "it has …". */
export class Inexpressible extends Error {}

/** What each symbol holds. */
export type Values = ReadonlyMap<Sym, readonly Word[]>;

/** Each `if` doubles the ways through a function. */
const MOST_BRANCHES = 8;

/** The number of components of a type that formulas can hold. */
export function widthOf(type: Type): number {
  if ((type.kind === "scalar" || type.kind === "vector") && type.scalar.family !== "float") return type.count;
  throw new Inexpressible(`a value of type ${type.name}`);
}

function encodeBuiltin({ op, type, args }: BuiltinCall, operands: readonly (readonly Word[])[]): Word[] {
  if (Object.hasOwn(WHOLE, op.name)) return WHOLE[op.name](operands[0], operands[1]);
  const formula = (op.form === "unary" ? UNARY : BY_COMPONENT)[op.name];
  if (!formula) throw new Inexpressible(`a call to '${op.name}'`);
  return Array.from({ length: widthOf(type) }, (_, i) => {
    // A scalar beside a vector stands for each of its components.
    const [a, b, c, d] = operands.map((words) => words[i] ?? words[0]);
    return formula(scalarOf(args[0].type) === i32, a, b, c, d);
  });
}

/** What a function returns, if these are all the statements that it has yet to run. */
function resultOf(statements: readonly Statement[], given: Values, branches: number): readonly Word[] {
  const values = new Map(given);
  for (const [position, statement] of statements.entries()) {
    const { kind, op, args } = statement;
    const continued = (first: readonly Statement[], more: number): readonly Word[] =>
      resultOf([...first, ...statements.slice(position + 1)], values, branches + more);
    if (kind === "return" && args[0]) return encode(args[0], values);
    if (kind === "block") return continued(args, 0);
    if (kind === "if" && branches < MOST_BRANCHES) {
      const [[condition], yes, no] = [encode(args[0], values), continued([args[1]], 1), continued([args[2]], 1)];
      return yes.map((word, i) => choose(condition, word, no[i]));
    }
    // What it points to may change after it is declared.
    if (kind === "let" && op.type.kind === "pointer") throw new Inexpressible("a function with a pointer in a 'let'");
    if (kind === "let" || kind === "var") values.set(op, encode(args[0] ?? make.zero(storedType(op.type)), values));
    else if (kind === "store" && args[0].kind === "variable" && values.has(args[0].op))
      values.set(args[0].op, encode(args[1], values));
    else
      throw new Inexpressible(
        `a function with ${kind === "if" ? "too many branches" : `this kind of statement: ${kind}`}`,
      );
  }
  throw new Inexpressible("a function that returns nothing");
}

function encodeCall({ op }: Call, operands: readonly (readonly Word[])[]): readonly Word[] {
  const fn = definitionOf(op);
  if (!fn) throw new Inexpressible(`a call to '${op.name}'`);
  return resultOf(fn.body.args, new Map(fn.parameters.map(({ symbol }, i) => [symbol, operands[i]])), 0);
}

/** Throws `Inexpressible` at a float, or at anything else whose meaning a formula would not have exactly. */
export function encode(expression: Expression, values: Values): readonly Word[] {
  // A pointer is only ever loaded here, so it stands for what it points to.
  const width = widthOf(storedType(expression.type));
  const operands = (expression.args as readonly Expression[]).map((arg) => encode(arg, values));
  const [first, second] = operands;
  switch (expression.kind) {
    case "constant":
      return (numbersOf(expression) as number[]).map(literal);
    case "value":
    case "variable": {
      const known = values.get(expression.op);
      if (known) return known;
      throw new Inexpressible(`a use of '${expression.op.name}', which is declared outside it`);
    }
    case "builtin":
      return encodeBuiltin(expression, operands);
    case "call":
      return encodeCall(expression, operands);
    case "logical":
      return [apply(expression.op === "&&" ? "bvand" : "bvor", first[0], second[0])];
    case "convert":
      return scalarOf(expression.type) === bool ? first.map((word) => test("distinct", word, 0)) : first;
    case "load":
    case "bitcast":
      return first;
    case "construct":
      return operands.flat().length === width ? operands.flat() : Array<Word>(width).fill(first[0]);
    case "member":
      return [first[expression.op]];
    case "swizzle":
      return expression.op.map((component) => first[component]);
    default: {
      const position = expression.kind === "index" ? numbersOf(expression.args[1])?.[0] : undefined;
      if (position !== undefined && first[position]) return [first[position]];
      throw new Inexpressible("an index that may be out of bounds, where WGSL leaves the result open");
    }
  }
}
