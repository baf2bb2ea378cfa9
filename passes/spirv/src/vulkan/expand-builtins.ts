import { polyfillPass } from "@nanoshade/polyfills";
import { emulatedBuiltin } from "../facts/facts.ts";

/**
 * Some builtins have no SPIR-V instruction, or only one that needs an optional feature. They are spelled out in
 * terms of others.
 *
 * Before: `saturate(x)`
 * After:  `clamp(x, 0.0, 1.0)`
 */
export const expandBuiltins = polyfillPass({
  name: "expand-builtins",
  summary: "Spells out the builtins that SPIR-V has no instruction for",
  removes: emulatedBuiltin,
});
