/** A compute dispatch, whatever runs it, and what its buffers must hold afterwards. */

export interface Slot {
  readonly group: number;
  readonly binding: number;
}

export interface BoundBuffer extends Slot {
  readonly usage: "uniform" | "storage";
  readonly data: Uint8Array;
  /** Bind the very buffer that an earlier entry made at this slot. */
  readonly sameAs?: Slot;
}

/** Running one leaves `buffers` alone, and gives their final bytes in the same order. */
export interface Dispatch {
  readonly entryPoint: string;
  readonly workgroups: readonly [number, number, number];
  readonly buffers: readonly BoundBuffer[];
}

export type Expectation = Slot & { readonly offset: number } & (
    | { readonly bytes: Uint8Array }
    /** The float at the offset lies in one of these closed ranges. */
    | { readonly type: "f32" | "f16"; readonly ranges: readonly (readonly [number, number])[] }
  );

const WORDS_SHOWN = 12;

export const describeSlot = ({ group, binding }: Slot): string => `group ${group}, binding ${binding}`;

export const isAt = (a: Slot, b: Slot): boolean => a.group === b.group && a.binding === b.binding;

/** The buffers of each bind group, from group 0 up to the last one in use. */
export function byGroup<Item extends Slot>(items: readonly Item[]): Item[][] {
  const length = Math.max(-1, ...items.map(({ group }) => group)) + 1;
  return Array.from({ length }, (_, index) => items.filter(({ group }) => group === index));
}

function halfToNumber(bits: number): number {
  const [sign, exponent, fraction] = [bits & 0x8000 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction : fraction + 1024) * 2 ** (Math.max(exponent, 1) - 25);
}

function formatWords(bytes: Uint8Array): string {
  const words = new Uint32Array(Math.min(WORDS_SHOWN, Math.ceil(bytes.length / 4)));
  new Uint8Array(words.buffer).set(bytes.subarray(0, words.byteLength));
  return `[${words.join(", ")}${bytes.length > words.byteLength ? ", …" : ""}]`;
}

function mismatchOf(expected: Expectation, result: Uint8Array): string | undefined {
  const { offset } = expected;
  if ("bytes" in expected) {
    const { bytes } = expected;
    const wrong = bytes.findIndex((byte, index) => byte !== result[offset + index]);
    if (wrong < 0) return undefined;
    const from = wrong - (wrong % 4);
    const actual = result.subarray(offset + from, offset + bytes.length);
    return `from byte ${offset + from}: expected ${formatWords(bytes.subarray(from))}, got ${formatWords(actual)}`;
  }
  const view = new DataView(result.buffer, result.byteOffset, result.length);
  const value = expected.type === "f32" ? view.getFloat32(offset, true) : halfToNumber(view.getUint16(offset, true));
  if (expected.ranges.some(([low, high]) => low <= value && value <= high)) return undefined;
  return `at byte ${offset}: expected an ${expected.type} in ${JSON.stringify(expected.ranges)}, got ${value}`;
}

/** Describes the first expectation that `results` do not meet. */
export function findMismatch(
  buffers: readonly Slot[],
  results: readonly Uint8Array[],
  expectations: readonly Expectation[],
): string | undefined {
  for (const expected of expectations) {
    const index = buffers.findIndex((buffer) => isAt(buffer, expected));
    const mismatch = index < 0 ? "there is no such buffer" : mismatchOf(expected, results[index]);
    if (mismatch) return `${describeSlot(expected)}, ${mismatch}`;
  }
  return undefined;
}
