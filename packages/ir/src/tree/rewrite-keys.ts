import { type KeysOf, requireKnownKeys } from "@nanoshade/pipeline";
import type { NodeTest } from "../facts/fact.ts";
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
  block: true,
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
  extended: true,
  only: true,
  within: true,
};

/** Throws a `TypeError` at a rule that would never be applied. */
export function requireKnownRules(rules: Rules): void {
  requireKnownKeys(rules, RULE_KEYS, "a rewriter", "rule");
  for (const key of Object.keys(rules) as (keyof Rules)[]) {
    const wanted = key === "only" || key === "within" ? "number" : "function";
    if (rules[key] === undefined || typeof rules[key] === wanted) continue;
    if (key === "only" && typeof (rules.only as NodeTest | null)?.node === "function") continue;
    const bits = key === "only" ? "made of 'Has' bits, or be a fact about nodes" : "made of 'Has' bits";
    throw new TypeError(`a rewriter's '${key}' must be ${wanted === "number" ? bits : "a function"}`);
  }
}
