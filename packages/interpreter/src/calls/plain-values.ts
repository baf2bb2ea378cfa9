/** JavaScript's numbers, booleans, lists and objects, to and from the scalars of a layout. */

import { f16FromBits, f16ToBits, roundToF16 } from "@nanoshade/ir";
import { suggestion } from "@nanoshade/pipeline";
import { bufferSizes, type Layout, lengthIn, type ScalarName } from "../layout.ts";
import { requireWithin } from "../limits.ts";
import type { Lane } from "../machine/lane.ts";
import { RunError } from "../outcome.ts";

/**
 * A value of a shader, in JavaScript. A vector or an array is a list, a matrix is a list of its columns, and a structure
 * is an object. A scalar that was never set, which only SPIR-V can have, is `null`.
 */
export type PlainValue = number | boolean | null | PlainValue[] | { [member: string]: PlainValue };

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !isList(value);

export function misfit(path: string, expected: string, value: unknown): RunError {
  const scalar = typeof value === "string" ? `"${value}"` : typeof value === "bigint" ? `${value}n` : String(value);
  const other = typeof value === "function" ? "a function" : isRecord(value) ? "an object" : scalar;
  return new RunError(
    "argument",
    `${path} must be ${expected}, not ${isList(value) ? `a list of ${value.length}` : other}`,
  );
}

/** The number that a scalar holds for a value, if the value fits. A float is rounded, but may not overflow. */
export function fittedScalar(value: unknown, scalar: ScalarName): number | undefined {
  if (scalar === "bool") return typeof value === "boolean" ? Number(value) : undefined;
  if (typeof value !== "number") return undefined;
  if (scalar === "i32" || scalar === "u32")
    return value === (scalar === "i32" ? value | 0 : value >>> 0) ? value : undefined;
  const rounded = scalar === "f32" ? Math.fround(value) : roundToF16(value);
  return Number.isFinite(rounded) === Number.isFinite(value) ? rounded : undefined;
}

export const describeScalar = (scalar: ScalarName): string =>
  scalar === "bool" ? "true or false" : `${scalar === "u32" ? "a" : "an"} ${scalar}`;

export function writeScalar(view: DataView, scalar: ScalarName, offset: number, value: number): void {
  if (scalar === "f32") view.setFloat32(offset, value, true);
  else if (scalar === "f16") view.setUint16(offset, f16ToBits(value), true);
  else view.setUint32(offset, value, true);
}

export function readScalar(view: DataView, scalar: ScalarName, offset: number): number {
  if (scalar === "f32") return view.getFloat32(offset, true);
  if (scalar === "f16") return f16FromBits(view.getUint16(offset, true));
  return scalar === "i32" ? view.getInt32(offset, true) : view.getUint32(offset, true);
}

export const plainScalar = (value: number, scalar: ScalarName): PlainValue => (scalar === "bool" ? value !== 0 : value);

type Writer = (scalar: ScalarName, offset: number, value: number) => void;

/** Hands over each scalar of a value, in order. Throws `RunError` at a part that is missing, is extra or does not fit. */
export function writePlain(layout: Layout, value: unknown, path: string, write: Writer, offset = 0): void {
  if (layout.kind === "scalar") {
    const fitted = fittedScalar(value, layout.scalar);
    if (fitted === undefined) throw misfit(path, describeScalar(layout.scalar), value);
    write(layout.scalar, offset, fitted);
  } else if (layout.kind === "struct") {
    const names = layout.members.map(({ name }) => name);
    if (!isRecord(value)) throw misfit(path, `an object with ${names.join(", ")}`, value);
    const extra = Object.keys(value).find((key) => !names.includes(key));
    if (extra !== undefined) {
      const hint = suggestion(extra, names) || `: it has ${names.join(", ")}`;
      throw new RunError("argument", `${path} has no member '${extra}'${hint}`);
    }
    for (const member of layout.members)
      writePlain(member.layout, value[member.name], `${path}.${member.name}`, write, offset + member.offset);
  } else {
    const { count, kind, element, stride } = layout;
    if (!isList(value) || (count > 0 ? value.length !== count : value.length === 0))
      throw misfit(path, `a list of ${count || "one or more"}${kind === "matrix" ? " columns" : ""}`, value);
    for (let i = 0; i < value.length; i++) writePlain(element, value[i], `${path}[${i}]`, write, offset + i * stride);
  }
}

/** Builds a value from what `read` gives for each of its scalars, in order. It lies in `byteLength` bytes. */
export function readPlain<Scalar>(
  layout: Layout,
  byteLength: number,
  read: (scalar: ScalarName, offset: number) => Scalar,
  offset = 0,
): Nested<Scalar> {
  if (layout.kind === "scalar") return read(layout.scalar, offset);
  if (layout.kind === "struct") {
    return Object.fromEntries(
      layout.members.map((each) => [each.name, readPlain(each.layout, byteLength, read, offset + each.offset)]),
    );
  }
  const parts: Nested<Scalar>[] = [];
  for (let i = 0, count = lengthIn(layout, byteLength - offset); i < count; i++)
    parts.push(readPlain(layout.element, byteLength, read, offset + i * layout.stride));
  return parts;
}

/** The value in an invocation's registers, from `at` on. */
export function plainIn(lane: Lane, at: number, layout: Layout): PlainValue {
  let next = at;
  return readPlain(layout, 0, (scalar) =>
    lane.unset[next++] ? null : plainScalar(lane.read(next - 1, scalar), scalar),
  );
}

type Nested<Scalar> = Scalar | Nested<Scalar>[] | { [member: string]: Nested<Scalar> };

/** Where the list that fills the rest of a buffer ends, as the value gives it. */
function endOfTail(layout: Layout, value: unknown): number {
  const last = layout.kind === "struct" ? layout.members.at(-1) : undefined;
  if (last) return last.offset + endOfTail(last.layout, isRecord(value) ? value[last.name] : undefined);
  return layout.kind === "array" && layout.count === 0 && isList(value) ? value.length * layout.stride : 0;
}

export function plainToBytes(layout: Layout, value: unknown, path: string): Uint8Array {
  const size = Math.max(bufferSizes(layout).minimumSize, endOfTail(layout, value));
  requireWithin("bytes", size, `the bytes of ${path}`);
  const view = new DataView(new ArrayBuffer(size));
  writePlain(layout, value, path, (scalar, offset, number) => writeScalar(view, scalar, offset, number));
  return new Uint8Array(view.buffer);
}

export function bytesToPlain(layout: Layout, { buffer, byteOffset, byteLength }: Uint8Array): PlainValue {
  const view = new DataView(buffer, byteOffset, byteLength);
  return readPlain(layout, byteLength, (scalar, offset) => plainScalar(readScalar(view, scalar, offset), scalar));
}
