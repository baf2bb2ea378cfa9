export type { Conditions, Constants, Variable, VariableTypes } from "./patterns/conditions.ts";
export { admitted, canBeSpelt } from "./patterns/constants.ts";
export { type Rule, rule, type Typing } from "./patterns/rule.ts";
export { appliedRules, type RulePassOptions, rulePass, rulesOf } from "./patterns/rule-pass.ts";
export { type Counterexample, type Proof, type ProofOptions, proveRule } from "./proofs/prove-rule.ts";
export { addHelpers } from "./templates/helpers.ts";
export type { Hole } from "./templates/holes.ts";
export { template } from "./templates/template.ts";
