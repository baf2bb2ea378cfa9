import { isNumeric, type NumericType, type TreeFunction, type Type } from "@nanoshade/ir";
import { type KeysOf, requireKnownKeys } from "@nanoshade/pipeline";
import { definitionOf } from "../templates/helpers.ts";

/** The name of a variable in a pattern, such as `$x`. */
export type Variable = `$${string}`;

/** The value of each of a rule's `constants`. A vector is given one component at a time, and a `bool` is 0 or 1. */
export type Constants = Readonly<Record<Variable, number>>;

/** The type of each variable on the left side of a rule. */
export type VariableTypes = Readonly<Record<Variable, NumericType>>;

/** When a rule applies, and what its right side can name beside the variables of its left. */
export interface Conditions {
  /** The types that a variable may have: one, a list, or a test. */
  readonly types?: Readonly<Record<Variable, Type | readonly Type[] | ((type: NumericType) => boolean)>>;
  /** The variables that match only constants. Those in a `where` that is WGSL need not be listed. */
  readonly constants?: readonly Variable[];
  /** What must hold of the constants, in every component. `proveRule` can read WGSL, but not a function. */
  readonly where?: string | ((constants: Constants, types: VariableTypes) => boolean);
  /** More constants for the right side. The rule does not apply if one gives no value that its type can hold. */
  readonly computed?: Readonly<
    Record<Variable, (constants: Constants, types: VariableTypes) => number | bigint | boolean | undefined>
  >;
  /** Functions from `template.function`, which the right side calls by their names. */
  readonly functions?: readonly TreeFunction[];
}

const KEYS: KeysOf<Conditions> = { types: true, constants: true, where: true, computed: true, functions: true };

const isFunction = (value: unknown): boolean => typeof value === "function";
const isType = (value: unknown): boolean =>
  Object(value) === value && "traits" in (value as Type) && isNumeric(value as Type);

/** Throws a `TypeError` at a condition of the wrong shape, or one that names no variable of the left side. */
export function requireConditions(conditions: Conditions, variables: readonly string[], owner: string): void {
  requireKnownKeys(conditions, KEYS, owner, "condition");
  const { types = {}, constants = [], where, computed = {}, functions = [] } = conditions;
  const require = (holds: boolean, what: string): void => {
    if (!holds) throw new TypeError(`in ${owner}, ${what}`);
  };
  const known = (names: readonly string[]): object => Object.fromEntries(names.map((name) => [name, true]));

  require(typeof computed === "object" &&
    Object.values(computed).every(isFunction), "'computed' must hold a function for each name");
  for (const name of Object.keys(computed))
    require(/^\$\w+$/.test(name) &&
      name !== "$T" &&
      !variables.includes(name), `'computed' needs a new name that starts with '$', not '${name}'`);
  const isByName = typeof types === "object" && !Array.isArray(types) && !isType(types);
  require(isByName, "'types' must name the variables, as in { $x: u32 }");
  requireKnownKeys(types, known([...variables, ...Object.keys(computed)]), owner, "variable");
  for (const [name, allowed] of Object.entries(types))
    require(isFunction(allowed) ||
      [allowed]
        .flat()
        .every(
          isType,
        ), `the 'types' of ${name} must be a scalar, vector or matrix type from nanoshade/ir, a list of them, or a function`);
  require(Array.isArray(constants), "'constants' must be a list of variables");
  requireKnownKeys(known(constants), known(variables), owner, "variable");
  require(where === undefined || typeof where === "string" || isFunction(where), "'where' must be WGSL or a function");
  require(Array.isArray(functions) &&
    functions.every((fn) => definitionOf(fn?.symbol)), "'functions' must be a list of what template.function gives");
}

export function allows({ types }: Conditions, name: string, type: NumericType): boolean {
  const allowed = types?.[name as Variable];
  return allowed === undefined || (typeof allowed === "function" ? allowed(type) : [allowed].flat().includes(type));
}
