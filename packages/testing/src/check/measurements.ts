/** What a check measures on the way, besides whether the pass is right. */
import type { Rule } from "@nanoshade/rules";
import type { FloatErrors } from "./float-errors.ts";

/** Those of one program, or of many. */
export interface Measurements {
  /** How many programs the pass refused with each message. */
  readonly refusals: Map<string, number>;
  /** How many floats were off by each number of units in the last place. An overflow counts as Infinity. */
  readonly errors: Map<number, number>;
  /** How often each rule of a `rulePass` was applied, in programs that then agreed. */
  readonly hits: Map<Rule, number>;
}

/** How far a pass moves the floats that programs give, in units in the last place. */
export interface Accuracy {
  /** How many were compared. */
  readonly floats: number;
  readonly worstUlps: number;
  /** 99 floats in 100 are off by no more than this. */
  readonly percentile99Ulps: number;
  /** The floats that were finite before the pass, and are not after it. */
  readonly overflows: number;
}

/** The fields of a report that come from measurements. */
export interface Measured {
  /** With `mayRefuse`: each message that the pass refused a program with, and how often. */
  readonly refusals?: Readonly<Record<string, number>>;
  /** With a tolerance, or a standard other than `"exact"`. */
  readonly accuracy?: Accuracy;
  /** For a `rulePass`: how often each rule was applied, in programs that then agreed. */
  readonly hits?: Readonly<Record<string, number>>;
}

export const noMeasurements = (): Measurements => ({ refusals: new Map(), errors: new Map(), hits: new Map() });

export function count<Key>(counts: Map<Key, number>, key: Key, times = 1): void {
  if (times > 0) counts.set(key, (counts.get(key) ?? 0) + times);
}

export function addFloatErrors({ errors }: Measurements, { ulps, exact, overflows }: FloatErrors): void {
  for (const error of ulps) count(errors, error);
  count(errors, 0, exact);
  count(errors, Infinity, overflows);
}

export function addMeasurements(total: Measurements, more: Measurements): void {
  for (const [message, times] of more.refusals) count(total.refusals, message, times);
  for (const [error, times] of more.errors) count(total.errors, error, times);
  for (const [rule, times] of more.hits) count(total.hits, rule, times);
}

function accuracyOf(errors: ReadonlyMap<number, number>): Accuracy {
  const finite = [...errors].filter(([error]) => error < Infinity).sort(([a], [b]) => a - b);
  const total = finite.reduce((sum, [, times]) => sum + times, 0);
  let [seen, percentile99Ulps] = [0, 0];
  for (const [error, times] of finite) {
    if (seen < 0.99 * total) percentile99Ulps = error;
    seen += times;
  }
  const overflows = errors.get(Infinity) ?? 0;
  return { floats: total + overflows, worstUlps: finite.at(-1)?.[0] ?? 0, percentile99Ulps, overflows };
}

/** Rules that differ only in their conditions are told apart by their places in the list. */
function hitsOf(rules: readonly Rule[], hits: ReadonlyMap<Rule, number>): Record<string, number> {
  const isShared = (rule: Rule): boolean => rules.some((other) => other !== rule && other.name === rule.name);
  return Object.fromEntries(
    rules.map((rule, i) => [isShared(rule) ? `${rule.name} (rule ${i + 1})` : rule.name, hits.get(rule) ?? 0]),
  );
}

export function summarize({ refusals, errors, hits }: Measurements, rules: readonly Rule[]): Measured {
  return {
    ...(rules.length > 0 && { hits: hitsOf(rules, hits) }),
    ...(refusals.size > 0 && { refusals: Object.fromEntries([...refusals].sort(([, a], [, b]) => b - a)) }),
    ...(errors.size > 0 && { accuracy: accuracyOf(errors) }),
  };
}

/** Sentences for a person to read, one for each thing that was measured. */
export function describeMeasured({ refusals = {}, accuracy, hits = {} }: Measured): string[] {
  const sentences = Object.entries(refusals).map(([message, times]) => `It refused ${times} with: ${message}`);
  sentences.push(...Object.entries(hits).map(([rule, times]) => `${times} hits for ${rule}`));
  if (!accuracy) return sentences;
  const { floats, worstUlps, percentile99Ulps, overflows } = accuracy;
  const errors = `the worst is off by ${worstUlps} ULPs, the 99th percentile by ${percentile99Ulps}`;
  return [...sentences, `Of ${floats} floats, ${errors}, and ${overflows} overflow.`];
}
