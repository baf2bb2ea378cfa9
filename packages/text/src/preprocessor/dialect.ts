import type { DirectiveLine, TokenRules } from "./tokens.ts";

/** What a language decides about its preprocessor. */
export interface Dialect {
  readonly tokens: TokenRules;
  /** Macros that every shader has, and cannot change. `__LINE__` and `__FILE__` are always among them. */
  readonly predefined: Readonly<Record<string, number>>;
  /** How the names of macros cannot start. */
  readonly reservedPrefix?: string;
  /** Whether `##` joins tokens. */
  readonly pastes: boolean;
  /** Whether a condition takes a name that is no macro as 0, and takes a `defined` that comes out of a macro. */
  readonly hasLaxConditions: boolean;
  /** Whether a condition takes `true` as 1, as in C++. */
  readonly knowsTrue?: boolean;
  /** Whether a file that is included again is passed over, as if each had `#pragma once`. */
  readonly includesOnce: boolean;
  /** Its own directives by name, such as `version`. Their macros are not expanded. `pragma` is given all but `once`. */
  readonly directives: ReadonlyMap<string, (line: DirectiveLine) => void>;
}
