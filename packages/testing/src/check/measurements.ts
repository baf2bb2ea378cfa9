/** What a check measures on the way, besides whether the pass is right. */

/** Those of one program, or of many. */
export interface Measurements {
  /** How many programs the pass refused with each message. */
  readonly refusals: Map<string, number>;
}

/** The fields of a report that come from measurements. */
export interface Measured {
  /** With `mayRefuse`: each message that the pass refused a program with, and how often. */
  readonly refusals?: Readonly<Record<string, number>>;
}

export const noMeasurements = (): Measurements => ({ refusals: new Map() });

export function count<Key>(counts: Map<Key, number>, key: Key, times = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + times);
}

export function addMeasurements(total: Measurements, more: Measurements): void {
  for (const [message, times] of more.refusals) count(total.refusals, message, times);
}

export function summarize({ refusals }: Measurements): Measured {
  return refusals.size > 0 ? { refusals: Object.fromEntries(refusals) } : {};
}

/** Sentences for a person to read, one for each thing that was measured. */
export function describeMeasured({ refusals = {} }: Measured): string[] {
  return Object.entries(refusals).map(([message, times]) => `It refused ${times} with: ${message}`);
}
