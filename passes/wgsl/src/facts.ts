/** The facts that are WGSL's own policy, what its reader may give, and what its writer cannot take. */

import { type FactName, GUARD_FACTS, LAYOUT_FACTS } from "@nanoshade/ir";
import { lackedBuiltins } from "@nanoshade/polyfills";
import { unnamedResultType } from "./result-types.ts";

export const foreignBuiltin = lackedBuiltins({
  name: "foreign-builtin",
  description: "a builtin that WGSL has no name for",
  removedBy: "emulate-builtins",
  incidental: true,
  lacks: {
    modulo: true,
    isNan: true,
    isInf: true,
    multiplyHigh: true,
    inverse: true,
    minNumber: true,
    maxNumber: true,
    clampNumber: true,
  },
  lacksQualifiers: true,
});

export const WGSL_OWN_FACTS = [foreignBuiltin, unnamedResultType];

export const READ_FROM_WGSL: readonly FactName[] = [
  "short-circuit",
  "local-declaration",
  "pointer-let",
  "pointer-argument",
  "dynamic-value-index",
  "buffer-composite",
  ...GUARD_FACTS,
  "implicit-zeroing",
  "external-texture",
  "buffer-view",
  "entry-point-signature",
];

/** Every fact with which a Tree would be printed as invalid or wrong WGSL. No valid source has one. */
export const UNWRITABLE_AS_WGSL = [
  "shared-override-id",
  "io-variable",
  ...LAYOUT_FACTS,
  foreignBuiltin,
  unnamedResultType,
  "execution-mode",
  "atomic-cast",
  "io-block",
  "mistyped-builtin",
  "io-composite",
  "io-component",
  "point-size",
  "draw-base",
  "mixed-sign-atomic",
  "float-controls",
  "rounding-mode",
  "memory-ordering",
  "kill-statement",
  "non-finite-initializer",
  "conflicting-alias",
  "invalid-constant",
  "labelled-exit",
];
