import { type Builtin, type BuiltinCall, floatControlsOf } from "@nanoshade/ir";
import { ARITHMETIC } from "./arithmetic.ts";
import { BITS } from "./bits.ts";
import type { Polyfill } from "./polyfill.ts";
import { RESOURCES } from "./resources.ts";
import { roundedToHalf } from "./rounding.ts";

const LIBRARY = { ...ARITHMETIC, ...BITS, ...RESOURCES };

/** The name of a builtin that has a polyfill. */
export type PolyfillName = keyof typeof LIBRARY;

export const POLYFILLS: Readonly<Record<PolyfillName, Polyfill>> = LIBRARY;

/** The polyfill of a call's builtin, or that of its rounding mode. */
export function polyfillFor(call: BuiltinCall): Polyfill {
  const rounding = floatControlsOf(call)?.rounding;
  if (rounding) return { write: (b, value) => roundedToHalf(b, value, rounding), repeatsOperands: true };
  return POLYFILLS[call.op.name as PolyfillName];
}

export const hasPolyfill = ({ name }: Builtin): boolean => Object.hasOwn(LIBRARY, name);
