import { type KeysOf, requireKnownKeys } from "@nanoshade/pipeline";
import type { Rules } from "./rewrite.ts";

const RULE_KEYS: KeysOf<Rules> = {
  constant: true,
  value: true,
  variable: true,
  load: true,
  member: true,
  index: true,
  swizzle: true,
  construct: true,
  convert: true,
  bitcast: true,
  view: true,
  builtin: true,
  logical: true,
  call: true,
  let: true,
  var: true,
  const: true,
  store: true,
  evaluate: true,
  if: true,
  switch: true,
  loop: true,
  break: true,
  "break-if": true,
  continue: true,
  labelled: true,
  exit: true,
  return: true,
  discard: true,
  only: true,
  within: true,
};

/** Throws a `TypeError` at a rule that would never be applied. */
export function requireKnownRules(rules: Rules): void {
  requireKnownKeys(rules, RULE_KEYS, "a rewriter", "rule");
  for (const key of Object.keys(rules) as (keyof Rules)[]) {
    const wanted = key === "only" || key === "within" ? "number" : "function";
    if (rules[key] === undefined || typeof rules[key] === wanted) continue;
    throw new TypeError(`a rewriter's '${key}' must be ${wanted === "number" ? "made of 'Has' bits" : "a function"}`);
  }
}
