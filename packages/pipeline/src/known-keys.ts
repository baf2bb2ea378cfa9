import { suggestion } from "./suggest.ts";

/** Every key of a type, as a value. The type checker refuses one that lacks a key, or has one too many. */
export type KeysOf<Options> = Readonly<Record<keyof Options, true>>;

/**
 * Throws a `TypeError` at a key that is not known, which would otherwise be ignored in silence.
 * `owner` and `noun` complete "`compile` has no `option` 'x'".
 */
export function requireKnownKeys(given: object, known: object, owner: string, noun = "option"): void {
  for (const key of Object.keys(given)) {
    if (Object.hasOwn(known, key)) continue;
    const names = Object.keys(known);
    throw new TypeError(`${owner} has no ${noun} '${key}'${suggestion(key, names) || `: it has ${names.join(", ")}`}`);
  }
}
