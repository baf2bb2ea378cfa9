import { UNSTRUCTURED } from "./control-flow.ts";
import { SPIRV_ONLY, SPIRV_PITFALLS } from "./spirv-only.ts";
import { WGSL_ONLY } from "./wgsl-only.ts";

export { hasPassableParameters, isExternalTexture, isSpecializable } from "./wgsl-only.ts";

/** What a Tree or a Graph may contain that some pass cannot take. */
export const FACTS = { ...WGSL_ONLY, ...SPIRV_ONLY, ...SPIRV_PITFALLS, ...UNSTRUCTURED };

/** The name of something that a Tree or a Graph may contain. */
export type FactName = keyof typeof FACTS;

/** The facts that WGSL source can have, none of which SPIR-V can express. */
export const WGSL_FACTS = Object.keys(WGSL_ONLY) as readonly FactName[];

/** The facts that a SPIR-V module can have, none of which WGSL can express. */
export const SPIRV_FACTS = Object.keys(SPIRV_ONLY) as readonly FactName[];

/** The facts about control flow that neither can express. */
export const UNSTRUCTURED_FACTS = Object.keys(UNSTRUCTURED) as readonly FactName[];

/** The facts that an expression of constants and overrides can bring with it when it is copied into a function. */
export const OVERRIDE_EXPRESSION_FACTS: readonly FactName[] = [
  "short-circuit",
  "dynamic-value-index",
  "emulated-builtin",
  "index-needs-guard",
  "conversion-needs-guard",
  "division-needs-guard",
  "shift-needs-guard",
  "bit-range-needs-guard",
  "bounds-order-needs-guard",
];
