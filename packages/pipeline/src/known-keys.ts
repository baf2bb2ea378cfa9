import { suggestion } from "./suggest.ts";

/** Every key of a type, as a value. The type checker refuses one that lacks a key, or has one too many. */
export type KeysOf<Options> = Readonly<Record<keyof Options, true>>;

const shown = (value: unknown): string => (typeof value === "string" ? `"${value}"` : String(value));

/**
 * Throws a `TypeError` at a key that is not known, which would otherwise be ignored in silence.
 * `owner` and `noun` complete "`compile` has no `option` 'x'".
 */
export function requireKnownKeys(given: object, known: object, owner: string, noun = "option"): void {
  if (typeof given !== "object" || given === null) {
    throw new TypeError(`${owner} needs an object of ${noun}s, but was given ${shown(given)}`);
  }
  for (const key of Object.keys(given)) {
    if (Object.hasOwn(known, key)) continue;
    const names = Object.keys(known);
    throw new TypeError(`${owner} has no ${noun} '${key}'${suggestion(key, names) || `: it has ${names.join(", ")}`}`);
  }
}

/** Throws a `TypeError` at a value that an option cannot have. One that is left out has its default. */
export function requireKnownValue(given: unknown, known: readonly unknown[], option: string): void {
  if (given === undefined || known.includes(given)) return;
  throw new TypeError(`'${option}' must be one of ${known.map(shown).join(", ")}, but is ${shown(given)}`);
}

/** As `requireKnownValue`, for options that are on or off. The text "false" would turn one on. */
export function requireBooleans(options: Readonly<Record<string, boolean | undefined>>): void {
  for (const option in options) requireKnownValue(options[option], [true, false], option);
}
