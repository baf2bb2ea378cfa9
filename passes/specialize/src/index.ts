export { keyOf, type Specialization } from "./options.ts";
export { selectEntryPoint } from "./select-entry-point.ts";
export { substituteOverrides } from "./substitute-overrides.ts";
export { Substitution } from "./substitution.ts";
