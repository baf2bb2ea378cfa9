import { UNSTRUCTURED } from "./control-flow.ts";
import { LAYOUT_PARTS, SPIRV_ONLY, SPIRV_PITFALLS, UNPRINTABLE } from "./spirv-only.ts";
import { WGSL_ONLY } from "./wgsl-only.ts";

export { strayRoundings } from "./stray-roundings.ts";
export { hasPassableParameters, isExternalTexture, isSpecializable } from "./wgsl-only.ts";

/** What a Tree or a Graph may contain that some pass cannot take. */
export const FACTS = {
  ...WGSL_ONLY,
  ...SPIRV_ONLY,
  ...LAYOUT_PARTS,
  ...UNPRINTABLE,
  ...SPIRV_PITFALLS,
  ...UNSTRUCTURED,
};

/** The name of something that a Tree or a Graph may contain. */
export type FactName = keyof typeof FACTS;

/** The facts that WGSL source can have, none of which SPIR-V can express. */
export const WGSL_FACTS = Object.keys(WGSL_ONLY) as readonly FactName[];

/** The facts that a SPIR-V module can have, none of which WGSL can express. */
export const SPIRV_FACTS = Object.keys(SPIRV_ONLY) as readonly FactName[];

/** `foreign-layout`, and each way in which a layout can be foreign. */
export const LAYOUT_FACTS = ["foreign-layout", ...Object.keys(LAYOUT_PARTS)] as readonly FactName[];

/** Every fact with which a Tree would be printed as invalid or wrong WGSL. No valid source has one. */
export const UNPRINTABLE_FACTS = [
  ...Object.keys({ ...SPIRV_ONLY, ...LAYOUT_PARTS, ...UNPRINTABLE }),
  "labelled-exit",
] as readonly FactName[];

/** What may fail early may also be sure to, so a pass that brings or removes the one does so with the other. */
export const withImpliedFacts = (facts: readonly string[]): readonly string[] =>
  facts.includes("early-failure") && !facts.includes("invalid-constant") ? [...facts, "invalid-constant"] : facts;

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
