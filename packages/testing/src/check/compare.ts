/** Finds where two runs differ. */
import { type Finished, forEachScalar, type Interface, sameSlot } from "@nanoshade/interpreter";
import { pathTo, readScalar, showScalar, slotName, viewOf } from "../values.ts";
import type { Tolerance } from "./departures.ts";

/** Whether the second float will do for the first. `place` names the buffer, texture or output that holds it. */
export type FloatTest = (before: number, after: number, place: { name: string; offset: number }) => boolean;

export function within({ absolute = 0, relative = 0 }: Tolerance): FloatTest {
  return (before, after) => Math.abs(before - after) <= absolute + relative * Math.abs(before);
}

function firstUnequal(a: ArrayLike<unknown>, b: ArrayLike<unknown>): number {
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return i;
  return -1;
}

const changed = (what: string, before: unknown, after: unknown): string => `${what} was ${before}, and is now ${after}`;

type Results = Pick<Finished, "buffers" | "textures" | "invocations">;

function bufferDifference(entry: Interface, before: Results, after: Results, agree?: FloatTest): string | undefined {
  for (const resource of entry.resources) {
    if (resource.kind !== "buffer") continue;
    const [old, now] = [before, after].map(({ buffers }) => buffers.find((each) => sameSlot(each, resource))?.data);
    const name = slotName(resource);
    if (!old) continue;
    if (now?.length !== old.length) return `${name} is missing from the results`;
    if (firstUnequal(old, now) < 0) continue;
    const [oldView, view] = [viewOf(old), viewOf(now)];
    const padding = new Uint8Array(now);
    let found: string | undefined;
    forEachScalar(resource.layout, old.length, (scalar, offset) => {
      padding.set(old.subarray(offset, offset + (scalar === "f16" ? 2 : 4)), offset);
      const [a, b] = [readScalar(oldView, scalar, offset), readScalar(view, scalar, offset)];
      if (found || Object.is(a, b) || (scalar[0] === "f" && agree?.(a, b, { name, offset }))) return;
      found = changed(name + pathTo(resource.layout, offset), showScalar(a, scalar), showScalar(b, scalar));
    });
    const byte = firstUnequal(old, padding);
    found ??= byte < 0 ? undefined : changed(`the padding at byte ${byte} of ${name}`, old[byte], now[byte]);
    if (found) return found;
  }
  return undefined;
}

function textureDifference(entry: Interface, before: Results, after: Results, agree?: FloatTest): string | undefined {
  for (const resource of entry.resources) {
    if (resource.kind !== "texture" || !resource.writable) continue;
    const [old, now] = [before, after].map(
      ({ textures }) => textures.find((each) => sameSlot(each, resource))?.levels[0],
    );
    const name = slotName(resource);
    if (!old) continue;
    if (!now) return `${name} is missing from the results`;
    const isFloat = resource.scalar === "f32";
    const at = old.findIndex((a, i) => !Object.is(a, now[i]) && !(isFloat && agree?.(a, now[i], { name, offset: i })));
    if (at >= 0) return changed(`channel ${at % 4} of texel ${at >> 2} of ${name}`, old[at], now[at]);
  }
  return undefined;
}

function outputDifference(entry: Interface, before: Results, after: Results, agree?: FloatTest): string | undefined {
  for (const [i, old] of before.invocations.entries()) {
    const now = after.invocations[i];
    const who = `${entry.stage} ${i}`;
    if (!now) return `${who} is missing from the results`;
    if (old.discarded !== now.discarded) return changed(who, ...([old, now].map(fate) as [string, string]));
    for (const [key, values] of Object.entries(old.outputs)) {
      const scalar = entry.outputs.find((output) => output.key === key)?.scalar ?? "f32";
      for (const [offset, a] of values.entries()) {
        const b = now.outputs[key]?.[offset] ?? null;
        // What the first program never wrote may be anything.
        if (a === null || Object.is(a, b)) continue;
        if (b !== null && scalar[0] === "f" && agree?.(a, b, { name: key, offset })) continue;
        const what = `component ${offset} of output ${key} of ${who}`;
        return changed(what, showScalar(a, scalar), b === null ? "unset" : showScalar(b, scalar));
      }
    }
  }
  return undefined;
}

const fate = ({ discarded }: { discarded: boolean }): string => (discarded ? "discarded" : "kept");

/** Describes the first difference, if there is one. Floats must be the same, or both NaN, unless `agree` allows more. */
export function findDifference(
  entry: Interface,
  before: Results,
  after: Results,
  agree?: FloatTest,
): string | undefined {
  return (
    bufferDifference(entry, before, after, agree) ??
    textureDifference(entry, before, after, agree) ??
    outputDifference(entry, before, after, agree)
  );
}
