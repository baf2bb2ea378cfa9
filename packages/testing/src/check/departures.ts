/** How a pass's output differs from its input on purpose. */
import type { Finished, Job, Slot } from "@nanoshade/interpreter";
import { INTERFACE_PARTS, type InterfacePart } from "@nanoshade/ir";
import { type KeysOf, type RunResult, requireBooleans, requireKnownKeys, requireKnownValue } from "@nanoshade/pipeline";

/** Two floats agree if they differ by at most `absolute`, plus `relative` times the size of the first. */
export interface Tolerance {
  readonly absolute?: number;
  readonly relative?: number;
}

/** How a pass's output differs from its input on purpose. `result` holds what the pass recorded in ledgers. */
export interface Departures {
  readonly tolerance?: Tolerance;
  /** An access out of bounds may have another of the results that WGSL allows than ours, which is to clamp. */
  readonly outOfBounds?: boolean;
  /** Where a resource must now be bound. */
  readonly rebinds?: (slot: Slot, result: RunResult<unknown>) => Slot;
  /** New resources. They are given zeros, and what is written to them is not compared. */
  readonly adds?: readonly Slot[];
  /** The parts of the interface that may change in other ways. */
  readonly interface?: readonly InterfacePart[];
  /** For any other change, to any part: the job that the output needs, and its results in the terms of the input. */
  readonly inputs?: (job: Job, result: RunResult<unknown>) => Job;
  readonly outputs?: (outcome: Finished, result: RunResult<unknown>) => Finished;
}

const DEPARTURE_KEYS: KeysOf<Departures> = {
  tolerance: true,
  outOfBounds: true,
  rebinds: true,
  adds: true,
  interface: true,
  inputs: true,
  outputs: true,
};
const TOLERANCE_KEYS: KeysOf<Tolerance> = { absolute: true, relative: true };
const SLOT_KEYS: KeysOf<Slot> = { group: true, binding: true, element: true };

export function requireKnownDepartures(departures: Departures): void {
  requireKnownKeys(departures, DEPARTURE_KEYS, "'departs'", "field");
  const { tolerance = {}, outOfBounds, adds = [], interface: parts = [] } = departures;
  requireKnownKeys(tolerance, TOLERANCE_KEYS, "'tolerance'", "field");
  requireBooleans({ outOfBounds });
  if (!Array.isArray(parts)) throw new TypeError("'interface' must be a list, such as [\"overrides\"]");
  for (const part of parts) requireKnownValue(part, INTERFACE_PARTS, "interface");
  for (const slot of adds) requireKnownKeys(slot, SLOT_KEYS, "a slot in 'adds'", "field");
}

/** Those of a pass, or of the options of a check. */
export const departuresOf = (owner: object): Departures[] =>
  "departs" in owner && owner.departs ? [owner.departs as Departures] : [];
