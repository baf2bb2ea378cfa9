import { CONSTANTS } from "./constants.ts";
import { CONTROL_FLOW } from "./control-flow.ts";
import { GUARDS } from "./guards.ts";
import { LAYOUTS } from "./layout.ts";
import { MEMORY } from "./memory.ts";
import { POINTERS } from "./pointers.ts";
import { QUALIFIERS } from "./qualifiers.ts";
import { named } from "./rows.ts";
import { STAGE_IO } from "./stage-io.ts";

export { startsNonFinite } from "./constants.ts";
export { isExternalTexture, isMixedSignAtomic } from "./memory.ts";
export { hasPassableParameters, isPassableSpace, needsSpecializing, passesAlias } from "./pointers.ts";
export { hasStrictFloats } from "./qualifiers.ts";
export { isMistypedBuiltin, takesManyLocations } from "./stage-io.ts";

/** What a Tree or a Graph may contain that some pass cannot take, by name. */
export const FACTS = named({
  ...CONTROL_FLOW,
  ...MEMORY,
  ...POINTERS,
  ...GUARDS,
  ...LAYOUTS,
  ...STAGE_IO,
  ...QUALIFIERS,
  ...CONSTANTS,
});

/** The name of something that a Tree or a Graph may contain. */
export type FactName = keyof typeof FACTS;

/** Each kind of operation that may still need its guard. */
export const GUARD_FACTS = Object.keys(GUARDS) as readonly FactName[];

/** `foreign-layout`, and each way in which a layout can be foreign. */
export const LAYOUT_FACTS = Object.keys(LAYOUTS) as readonly FactName[];

/** The facts about control flow that is not made of ifs, loops and switches. */
export const UNSTRUCTURED_FACTS: readonly FactName[] = ["labelled-exit", "irreducible-loop"];

/** What may fail early may also be sure to, so a pass that brings or removes the one does so with the other. */
export const withImpliedFacts = (facts: readonly string[]): readonly string[] =>
  facts.includes("early-failure") && !facts.includes("invalid-constant") ? [...facts, "invalid-constant"] : facts;

/** The facts that an expression of constants and overrides can bring with it when it is copied into a function. */
export const OVERRIDE_EXPRESSION_FACTS: readonly FactName[] = [
  "short-circuit",
  "dynamic-value-index",
  "index-needs-guard",
  "conversion-needs-guard",
  "division-needs-guard",
  "shift-needs-guard",
  "bit-range-needs-guard",
  "bounds-order-needs-guard",
];
