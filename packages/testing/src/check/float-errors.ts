/** Measures how far a pass moves floats. */
import { isBuffer, isTexture } from "@nanoshade/interpreter";
import { f16ToBits, f32ToBits } from "@nanoshade/ir";
import type { Reference } from "./behaviour.ts";
import { type FloatChange, type Mismatch, mismatchesOf } from "./compare.ts";

/** Those of one run. */
export interface FloatErrors {
  /** In units in the last place, for each float that the pass moved. */
  readonly ulps: readonly number[];
  /** The floats that the run gave, and that the pass left as they were. */
  readonly exact: number;
  /** The floats that were finite, and no longer are. */
  readonly overflows: number;
}

/** Counts the floats from zero to this one. */
function rankOf(value: number, scalar: FloatChange["scalar"]): number {
  return Math.sign(value) * (scalar === "f16" ? f16ToBits : f32ToBits)(Math.abs(value));
}

/** A float that a run left as it was in a buffer says nothing of the pass. */
function countResults({ entry, job: { bindings = [] }, outcome }: Reference): number {
  const buffers = bindings
    .filter(isBuffer)
    .map(({ data, ...slot }) => ({ ...slot, data: new Uint8Array(data.buffer, data.byteOffset, data.byteLength) }));
  const given = { buffers, textures: bindings.filter(isTexture), invocations: [] };
  const stored = mismatchesOf(entry, given, outcome).filter(({ float }) => float).length;
  const outputs = entry.outputs.reduce((sum, { scalar, count }) => sum + (scalar[0] === "f" ? count : 0), 0);
  return stored + outputs * outcome.invocations.filter(({ discarded }) => !discarded).length;
}

export function floatErrorsOf(reference: Reference, mismatches: readonly Mismatch[]): FloatErrors {
  const changes = mismatches.flatMap(({ float }) => (float && Number.isFinite(float.before) ? [float] : []));
  const ulps = changes
    .filter(({ after }) => Number.isFinite(after))
    .map(({ before, after, scalar }) => Math.abs(rankOf(before, scalar) - rankOf(after, scalar)));
  return {
    ulps,
    exact: Math.max(countResults(reference) - changes.length, 0),
    overflows: changes.length - ulps.length,
  };
}
