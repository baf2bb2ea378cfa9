import type { Slot } from "@nanoshade/interpreter";
import { type AnyPass, type KeysOf, leavesOf, requireBooleans, requireKnownKeys } from "@nanoshade/pipeline";
import { validateGeneratorOptions } from "../generate/weights.ts";
import type { CheckOptions, Departures, Tolerance } from "./options.ts";
import { departuresOf } from "./trial.ts";

const CHECK_OPTIONS: KeysOf<CheckOptions> = {
  runs: true,
  seed: true,
  inputs: true,
  weights: true,
  size: true,
  portable: true,
  subset: true,
  examples: true,
  programs: true,
  prepare: true,
  options: true,
  departs: true,
  also: true,
  mustChange: true,
  mayRefuse: true,
  runnable: true,
  fuel: true,
  shrinks: true,
  onProgress: true,
};

const DEPARTURE_KEYS: KeysOf<Departures> = {
  tolerance: true,
  outOfBounds: true,
  rebinds: true,
  adds: true,
  inputs: true,
  outputs: true,
};
const TOLERANCE_KEYS: KeysOf<Tolerance> = { absolute: true, relative: true };
const SLOT_KEYS: KeysOf<Slot> = { group: true, binding: true, element: true };

function requireKnownDepartures(departures: Departures): void {
  requireKnownKeys(departures, DEPARTURE_KEYS, "'departs'", "field");
  const { tolerance = {}, outOfBounds, adds = [] } = departures;
  requireKnownKeys(tolerance, TOLERANCE_KEYS, "'tolerance'", "field");
  requireBooleans({ outOfBounds });
  for (const slot of adds) requireKnownKeys(slot, SLOT_KEYS, "a slot in 'adds'", "field");
}

/** Throws a `TypeError` at whatever a check would ignore, in its options or in the departures that a pass declares. */
export function requireKnownOptions(pass: AnyPass, options: CheckOptions): void {
  requireKnownKeys(options, CHECK_OPTIONS, "checkPass");
  const { weights, size, portable, subset, mustChange, mayRefuse } = options;
  validateGeneratorOptions({ weights, size, portable, subset });
  requireBooleans({ portable, mustChange, mayRefuse });
  for (const departures of [...leavesOf(pass), options].flatMap(departuresOf)) requireKnownDepartures(departures);
}
