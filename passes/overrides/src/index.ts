export { deferNonFiniteInitializers } from "./defer-non-finite-initializers.ts";
export { mergeOverrideIds } from "./merge-override-ids.ts";
export { keyOf, type Specialization } from "./options.ts";
export { recoverOverrideDefaults } from "./recover-override-defaults.ts";
export { selectEntryPoint } from "./select-entry-point.ts";
export { separateOverrideIds } from "./separate-override-ids.ts";
export { substituteOverrides } from "./substitute-overrides.ts";
export { Substitution } from "./substitution.ts";
