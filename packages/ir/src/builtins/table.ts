import { Builtin, type Form, type Row } from "./builtin.ts";
import { FOREIGN_FUNCTIONS, QUALIFIED_FUNCTIONS } from "./foreign.ts";
import { MATH_FUNCTIONS } from "./math.ts";
import { BINARY_OPERATORS, UNARY_OPERATORS } from "./operators.ts";
import { RUNTIME_FUNCTIONS } from "./runtime.ts";

export type FunctionName = keyof typeof MATH_FUNCTIONS | keyof typeof RUNTIME_FUNCTIONS;
export type BinaryOperator = keyof typeof BINARY_OPERATORS;
export type UnaryOperator = keyof typeof UNARY_OPERATORS;
export type ForeignName = keyof typeof FOREIGN_FUNCTIONS;
/** The name of an operator or a builtin function. */
export type BuiltinName =
  FunctionName | ForeignName | keyof typeof QUALIFIED_FUNCTIONS | BinaryOperator | UnaryOperator;

function tableOf(form: Form, rows: Record<string, Row>): ReadonlyMap<string, Builtin> {
  return new Map(Object.entries(rows).map(([name, row]) => [name, new Builtin(name, form, row)]));
}

export const builtinFunctions = tableOf("function", { ...MATH_FUNCTIONS, ...RUNTIME_FUNCTIONS });
/** Those outside the core set. */
export const foreignFunctions = tableOf("function", FOREIGN_FUNCTIONS);
export const qualifiedFunctions = tableOf("function", QUALIFIED_FUNCTIONS);
export const binaryOperators = tableOf("binary", BINARY_OPERATORS);
export const unaryOperators = tableOf("unary", UNARY_OPERATORS);

/** Every builtin, the operators first. */
export const allBuiltins = (): Builtin[] =>
  [binaryOperators, unaryOperators, builtinFunctions, foreignFunctions, qualifiedFunctions].flatMap((table) => [
    ...table.values(),
  ]);

/** Looks up a function or an operator. The number of operands tells negation from subtraction. */
export function builtinNamed(name: BuiltinName, operands = 2): Builtin {
  const builtin =
    builtinFunctions.get(name) ??
    (operands === 1 ? unaryOperators : binaryOperators).get(name) ??
    foreignFunctions.get(name) ??
    qualifiedFunctions.get(name);
  if (!builtin) throw new TypeError(`there is no builtin '${name}' of ${operands} operands`);
  return builtin;
}
