/** Checks the values of options, for callers who have no types. */

import { requireKnownKeys } from "./known-keys.ts";

/** Throws a `TypeError` if a value does not suit the option of this name. */
export type OptionRule = (value: unknown, name: string) => void;

/** A rule for every option of a type. */
export type OptionRules<Options> = Readonly<Record<keyof Options, OptionRule>>;

const where =
  (wanted: string, suits: (value: unknown) => boolean): OptionRule =>
  (value, name) => {
    if (!suits(value)) throw new TypeError(`'${name}' must be ${wanted}`);
  };

const isIterable = (value: unknown): value is Iterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.iterator in value;

/** A list or a `Map` has no keys of its own, so what it holds would be ignored. */
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !isIterable(value);

const record = where("an object", isRecord);

/** An option that is `undefined` is as good as left out. */
function requireFields(given: object, rules: Readonly<Record<string, OptionRule>>, owner: string, prefix = ""): void {
  requireKnownKeys(given, rules, owner);
  for (const [key, value] of Object.entries(given)) if (value !== undefined) rules[key](value, prefix + key);
}

/** The usual rules for the options of a language. */
export const optionIs = {
  /** `wanted` completes "the option must be …". */
  where,
  record,
  flag: where("true or false", (value) => typeof value === "boolean"),
  text: where("a string", (value) => typeof value === "string"),
  index: where("a whole number from 0 to 4294967295", (value) => typeof value === "number" && value >>> 0 === value),
  names: where(
    "a list or a set of names",
    (value) => isIterable(value) && [...value].every((name) => typeof name === "string"),
  ),
  oneOf: (allowed: readonly unknown[]): OptionRule =>
    where(`one of "${allowed.join('", "')}"`, (value) => allowed.includes(value)),
  fields:
    <Options>(rules: OptionRules<Options>): OptionRule =>
    (value, name) => {
      record(value, name);
      requireFields(value as object, rules, `'${name}'`, `${name}.`);
    },
};

/** Throws a `TypeError` at an option that `owner` does not have, or whose value does not suit it. */
export function requireOptionsIn(options: unknown, rules: Readonly<Record<string, OptionRule>>, owner: string): void {
  if (!isRecord(options)) throw new TypeError(`the options of ${owner} must be an object`);
  requireFields(options, rules, owner);
}
