import { polyfillPass } from "@nanoshade/polyfills";
import { foreignBuiltin } from "../facts.ts";

/**
 * The IR has builtins that WGSL has no name for. Each becomes a function, one for each type that it is used with.
 *
 * Before: `y = modulo(x, 2.0);`
 * After:  `fn modulo_f32(x: f32, y: f32) -> f32 { return x - y * floor(x / y); } … y = modulo_f32(x, 2.0);`
 */
export const emulateBuiltins = polyfillPass({
  name: "emulate-builtins",
  summary: "Writes functions for the builtins that SPIR-V has and WGSL lacks",
  removes: foreignBuiltin,
  placement: "functions",
});
