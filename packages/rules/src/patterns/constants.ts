/** Applies the conditions of a rule to the constants that it has matched. */
import {
  arithmeticOf,
  type Constant,
  componentOf,
  EVERY_NODE,
  type Expression,
  everyComponent,
  fold,
  make,
  mayFailEarly,
  type NumericType,
  type ScalarType,
  type Sym,
  someNode,
  substitute,
  withArgs,
} from "@nanoshade/ir";
import type { Constants, Variable, VariableTypes } from "./conditions.ts";
import { hasFunctions, type Rule, type Typing } from "./rule.ts";

type Operands = ReadonlyMap<Sym, Expression>;

function evaluated(expression: Expression, operands: Operands): Expression {
  if (expression.kind === "value") return operands.get(expression.op) as Expression;
  const args: readonly Expression[] = expression.args;
  return fold(
    withArgs(
      expression,
      args.map((arg) => evaluated(arg, operands)),
    ),
  );
}

/** The value in a type, unless that cannot hold it. A float is rounded. */
function heldBy(scalar: ScalarType, given: unknown, name: string): number | undefined {
  if (given === undefined) return undefined;
  if (!["number", "bigint", "boolean"].includes(typeof given))
    throw new TypeError(`the computed constant ${name} must be a number, but is ${JSON.stringify(given)}`);
  const value = Number(given);
  if (scalar.family === "bool") return value === 0 || value === 1 ? Math.abs(value) : undefined;
  const rounded = arithmeticOf(scalar, false).round(value);
  return (scalar.family === "float" ? Number.isFinite(rounded) : rounded === value) ? rounded : undefined;
}

/** What a rule's functions are given, for each component in turn. */
function componentsOf(rule: Rule, { symbols }: Typing, operands: Operands): Constants[] {
  const constantOf = (name: string): Constant => operands.get(symbols.get(name) as Sym) as Constant;
  const width = Math.max(1, ...rule.constants.map((name) => (constantOf(name).type as NumericType).count));
  return Array.from({ length: width }, (_, i) => {
    const values: Record<string, number> = {};
    for (const name of symbols.keys()) {
      const get = (): never => {
        throw new TypeError(`the rule '${rule.name}' reads the value of ${name}, so it must list that in 'constants'`);
      };
      if (rule.constants.includes(name)) values[name] = componentOf(constantOf(name).op.value, i) as number;
      else Object.defineProperty(values, name, { get });
    }
    return values;
  });
}

/**
 * Whether a shader could spell the left side with these constants. WGSL rejects some, such as a divisor of zero. A rule
 * can meet those behind a `let`, but it cannot be tested on them, so it leaves them alone.
 */
export function canBeSpelt({ constants }: Rule, { symbols, before }: Typing, operands: Operands): boolean {
  const own = constants.map((name) => symbols.get(name) as Sym);
  const values = new Map(own.map((symbol) => [symbol, operands.get(symbol) as Expression]));
  return !someNode(substitute(before, values), EVERY_NODE, mayFailEarly);
}

/** The computed constants of a rule, if it applies. `operands` must have a constant for each of its `constants`. */
export function admitted(rule: Rule, typing: Typing, operands: Operands): Map<Sym, Constant> | undefined {
  const verdict = typing.where && evaluated(typing.where, operands);
  if (verdict && !(verdict.kind === "constant" && everyComponent(verdict.op.value, Boolean))) return undefined;
  const results = new Map<Sym, Constant>();
  if (!hasFunctions(rule.conditions)) return results;

  const { where, computed = {} } = rule.conditions;
  const components = componentsOf(rule, typing, operands);
  const types = Object.fromEntries([...typing.symbols].map(([name, { type }]) => [name, type])) as VariableTypes;
  if (typeof where === "function" && !components.every((values) => where(values, types))) return undefined;
  for (const [name, symbol] of typing.computed) {
    const type = symbol.type as NumericType;
    const parts = components.map((values) => heldBy(type.scalar, computed[name as Variable](values, types), name));
    if (parts.includes(undefined)) return undefined;
    results.set(symbol, make.constant(type, type.kind === "scalar" ? (parts[0] as number) : (parts as number[])));
  }
  return results;
}
