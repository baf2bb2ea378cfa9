/** Finds where two runs differ. */
import {
  type Finished,
  forEachScalar,
  type Interface,
  readScalar,
  type ScalarName,
  sameSlot,
} from "@nanoshade/interpreter";
import { pathTo, showScalar, slotName, viewOf } from "../values.ts";
import type { Tolerance } from "./departures.ts";

/** Whether the second float will do for the first. `place` names the buffer, texture or output that holds it. */
export type FloatTest = (before: number, after: number, place: { name: string; offset: number }) => boolean;

/** No tolerance covers an infinity or a NaN. */
export function within({ absolute = 0, relative = 0 }: Tolerance): FloatTest {
  return (before, after) =>
    Number.isFinite(before - after) && Math.abs(before - after) <= absolute + relative * Math.abs(before);
}

export interface FloatChange {
  readonly before: number;
  readonly after: number;
  readonly scalar: "f32" | "f16";
  readonly place: Parameters<FloatTest>[2];
}

/** One thing that two runs do not have in common. */
export interface Mismatch {
  readonly describe: () => string;
  readonly float?: FloatChange;
  /** How far each run said that this may be off, if it was asked. */
  readonly leeway?: number;
  readonly leewayAfter?: number;
}

export type Results = Pick<Finished, "buffers" | "textures" | "invocations">;

function firstUnequal(a: ArrayLike<unknown>, b: ArrayLike<unknown>): number {
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return i;
  return -1;
}

const changed = (what: string, before: unknown, after: unknown): string => `${what} was ${before}, and is now ${after}`;
const missing = (what: string): Mismatch => ({ describe: () => `${what} is missing from the results` });

const floatChange = (
  scalar: ScalarName,
  before: number,
  after: number,
  name: string,
  offset: number,
): FloatChange | undefined =>
  scalar === "f32" || scalar === "f16" ? { before, after, scalar, place: { name, offset } } : undefined;

function addFromBuffers(found: Mismatch[], entry: Interface, before: Results, after: Results): void {
  for (const resource of entry.resources) {
    if (resource.kind !== "buffer") continue;
    const [old, now] = [before, after].map(({ buffers }) => buffers.find((each) => sameSlot(each, resource)));
    const name = slotName(resource);
    if (!old) continue;
    if (now?.data.length !== old.data.length) {
      found.push(missing(name));
      continue;
    }
    if (firstUnequal(old.data, now.data) < 0) continue;
    const [oldView, view] = [viewOf(old.data), viewOf(now.data)];
    const padding = new Uint8Array(now.data);
    forEachScalar(resource.layout, old.data.length, (scalar, offset) => {
      const end = offset + (scalar === "f16" ? 2 : 4);
      padding.set(old.data.subarray(offset, end), offset);
      const [a, b] = [readScalar(oldView, scalar, offset), readScalar(view, scalar, offset)];
      if (Object.is(a, b)) return;
      const [leeway, leewayAfter] = [old, now].map(
        (each) => each.leeway && Math.max(...each.leeway.subarray(offset >> 1, end >> 1)),
      );
      const describe = (): string =>
        changed(name + pathTo(resource.layout, offset), showScalar(a, scalar), showScalar(b, scalar));
      found.push({ describe, float: floatChange(scalar, a, b, name, offset), leeway, leewayAfter });
    });
    for (const [byte, value] of padding.entries()) {
      if (value === old.data[byte]) continue;
      const describe = (): string => changed(`the padding at byte ${byte} of ${name}`, old.data[byte], value);
      found.push({ describe, leeway: old.leeway?.[byte >> 1] });
    }
  }
}

function addFromTextures(found: Mismatch[], entry: Interface, before: Results, after: Results): void {
  for (const resource of entry.resources) {
    if (resource.kind !== "texture" || !resource.writable) continue;
    const [old, now] = [before, after].map(({ textures }) => textures.find((each) => sameSlot(each, resource)));
    const name = slotName(resource);
    if (old && !now) found.push(missing(name));
    if (!old || !now) continue;
    for (const [at, a] of old.levels[0].entries()) {
      const b = now.levels[0][at];
      if (Object.is(a, b)) continue;
      found.push({
        describe: () => changed(`channel ${at % 4} of texel ${at >> 2} of ${name}`, a, b),
        float: floatChange(resource.scalar, a, b, name, at),
        leeway: old.leeway?.[at >> 2],
        leewayAfter: now.leeway?.[at >> 2],
      });
    }
  }
}

const fate = ({ discarded }: { discarded: boolean }): string => (discarded ? "discarded" : "kept");

function addFromOutputs(found: Mismatch[], entry: Interface, before: Results, after: Results): void {
  for (const [i, old] of before.invocations.entries()) {
    const now = after.invocations.at(i);
    const who = `${entry.stage} ${i}`;
    if (!now) found.push(missing(who));
    else if (old.discarded !== now.discarded) {
      const [leeway, leewayAfter] = [old, now].map((each) => (each.leeway?.isFateOpen ? Infinity : 0));
      found.push({ describe: () => changed(who, fate(old), fate(now)), leeway, leewayAfter });
    } else {
      for (const [key, values] of Object.entries(old.outputs)) {
        const scalar = entry.outputs.find((output) => output.key === key)?.scalar ?? "f32";
        for (const [offset, a] of values.entries()) {
          const b = now.outputs[key]?.[offset] ?? null;
          // What the first program never wrote may be anything.
          if (a === null || Object.is(a, b)) continue;
          const what = `component ${offset} of output ${key} of ${who}`;
          found.push({
            describe: () => changed(what, showScalar(a, scalar), b === null ? "unset" : showScalar(b, scalar)),
            float: b === null ? undefined : floatChange(scalar, a, b, key, offset),
            leeway: old.leeway?.outputs[key]?.[offset] ?? 0,
            leewayAfter: now.leeway?.outputs[key]?.[offset] ?? 0,
          });
        }
      }
    }
  }
}

/** All that is not the same bit for bit, except that any NaN equals any other. */
export function mismatchesOf(entry: Interface, before: Results, after: Results): Mismatch[] {
  const found: Mismatch[] = [];
  for (const add of [addFromBuffers, addFromTextures, addFromOutputs]) add(found, entry, before, after);
  return found;
}

export const isAgreed = ({ float }: Mismatch, agree: FloatTest | undefined): boolean =>
  float !== undefined && agree?.(float.before, float.after, float.place) === true;

/** Describes the first difference, if there is one. Floats must be the same, or both NaN, unless `agree` allows more. */
export function findDifference(
  entry: Interface,
  before: Results,
  after: Results,
  agree?: FloatTest,
): string | undefined {
  return mismatchesOf(entry, before, after)
    .find((mismatch) => !isAgreed(mismatch, agree))
    ?.describe();
}
