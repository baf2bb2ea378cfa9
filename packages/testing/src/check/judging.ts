/** The options that say how one program is judged. */
import { type AnyPass, type KeysOf, leavesOf, requireBooleans, requireKnownValue } from "@nanoshade/pipeline";
import { type Departures, departuresOf, requireKnownDepartures } from "./departures.ts";

const STANDARDS = ["exact", "wgsl", "f16"] as const;

/** What counts as the same result: the same bits, any result that WGSL allows, or any that it allows of f16. */
export type Standard = (typeof STANDARDS)[number];

export interface JudgingOptions {
  /** `"exact"` unless given. With another, the report has the `accuracy` of the pass. */
  readonly standard?: Standard;
  /** In addition to those that the pass itself declares. */
  readonly departs?: Departures;
  /** A `CompileError` from the pass is inconclusive, and not a failure. */
  readonly mayRefuse?: boolean;
}

export const JUDGING_KEYS: KeysOf<JudgingOptions> = { standard: true, departs: true, mayRefuse: true };

const allDepartures = (pass: AnyPass, options: JudgingOptions): Departures[] =>
  [...leavesOf(pass), options].flatMap(departuresOf);

/** Throws a `TypeError` at whatever would be ignored, in the options or in the departures that the pass declares. */
export function requireValidJudging(pass: AnyPass, options: JudgingOptions): void {
  requireBooleans({ mayRefuse: options.mayRefuse });
  requireKnownValue(options.standard ?? "exact", STANDARDS, "standard");
  for (const departures of allDepartures(pass, options)) requireKnownDepartures(departures);
}

/** An inexact float that steered a branch could change a result by any amount, so a tolerance needs programs without. */
export const needsPortablePrograms = (pass: AnyPass, options: JudgingOptions): boolean =>
  allDepartures(pass, options).some(({ tolerance }) => tolerance);
