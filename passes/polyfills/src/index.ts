export { emulateBuiltins, withHelpers } from "./emulate-builtins.ts";
export { expandBuiltins } from "./expand-builtins.ts";
