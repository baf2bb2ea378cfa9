/** JSON in the shape of a shader's own types, to and from the bytes of a buffer. */
import {
  bufferSizes,
  describeScalar,
  fittedScalar,
  type Layout,
  RUN_LIMITS,
  readPlain,
  readScalar,
  type ScalarName,
  writeScalar,
} from "@nanoshade/interpreter";
import { roundToF16 } from "@nanoshade/ir";
import { UsageError } from "../command.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };
export type JsonObject = Extract<Json, { [key: string]: Json | undefined }>;

export const isObject = (json: Json | undefined): json is JsonObject =>
  typeof json === "object" && json !== null && !Array.isArray(json);

const QUOTED_LENGTH = 40;

export function wrong(path: string, expected: string, json: Json | undefined): UsageError {
  // What will not be shown is left out, since it may nest too deeply to write.
  let parts = 0;
  const text = JSON.stringify(json, (_, part) => (parts++ > QUOTED_LENGTH ? null : part)) ?? "nothing";
  const quoted = text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
  return new UsageError(`${path} must be ${expected}, not ${quoted}`);
}

/** Requires an object that has no keys but these. */
export function fieldsOf(json: Json | undefined, path: string, known: readonly string[]): JsonObject {
  if (!isObject(json)) throw wrong(path, "an object", json);
  const unknown = Object.keys(json).find((key) => !known.includes(key));
  if (unknown === undefined) return Object.assign(Object.create(null), json);
  throw new UsageError(`${path} has no '${unknown}': it has ${known.map((key) => `'${key}'`).join(", ") || "nothing"}`);
}

const NOT_FINITE: readonly Json[] = ["NaN", "Infinity", "-Infinity"];
const ROUND = { f32: Math.fround, f16: roundToF16 };

export function scalarFromJson(json: Json, scalar: ScalarName, path: string): number {
  if (scalar[0] === "f" && NOT_FINITE.includes(json)) return Number(json);
  // JSON can spell a number that is too large to be finite.
  const fits = fittedScalar(json, scalar) !== undefined && Number.isFinite(Number(json));
  if (fits) return Number(json);
  throw wrong(path, describeScalar(scalar), json);
}

/** A float gets the fewest digits that read back as itself. */
export function scalarToJson(value: number, scalar: ScalarName): Json {
  if (scalar !== "f32" && scalar !== "f16") return scalar === "bool" ? value !== 0 : value;
  if (!Number.isFinite(value)) return String(value);
  if (Number.isSafeInteger(value)) return value;
  let digits = 1;
  while (ROUND[scalar](Number(value.toPrecision(digits))) !== value) digits++;
  return Number(value.toPrecision(digits));
}

const memberNames = (layout: Layout & { kind: "struct" }): string[] => layout.members.map(({ name }) => name);

function write(view: DataView, offset: number, layout: Layout, json: Json | undefined, path: string): void {
  if (json === undefined || json === null) return;
  if (layout.kind === "scalar") {
    writeScalar(view, layout.scalar, offset, scalarFromJson(json, layout.scalar, path));
  } else if (layout.kind === "struct") {
    const fields = fieldsOf(json, path, memberNames(layout));
    for (const { name, ...member } of layout.members) {
      write(view, offset + member.offset, member.layout, fields[name], `${path}.${name}`);
    }
  } else if (layout.count > 0 || Array.isArray(json)) {
    const { count, kind, stride, element } = layout;
    const fits = Array.isArray(json) && (kind === "array" ? json.length <= (count || Infinity) : json.length === count);
    if (!fits)
      throw wrong(
        path,
        `a list of ${kind === "array" ? "up to " : ""}${count}${kind === "matrix" ? " columns" : ""}`,
        json,
      );
    for (const [i, part] of json.entries()) write(view, offset + i * stride, element, part, `${path}[${i}]`);
  }
}

/** The length that is given for the runtime-sized array at the end of a buffer. */
function runtimeLength(layout: Layout, json: Json | undefined, path: string): number {
  if (layout.kind === "struct") {
    const last = layout.members[layout.members.length - 1];
    return runtimeLength(last.layout, fieldsOf(json, path, memberNames(layout))[last.name], `${path}.${last.name}`);
  }
  const length = isObject(json) || Array.isArray(json) ? json.length : undefined;
  if (typeof length === "number" && Number.isInteger(length) && length > 0) return length;
  throw wrong(path, 'a list of one or more elements, or {"length": N} for N zeros', json);
}

/** What is left out, or is null, is zero. */
export function bufferFromJson(layout: Layout, json: Json, path: string): Uint8Array {
  const { minimumSize, stride } = bufferSizes(layout);
  const tail = stride && tailOffset(layout) + runtimeLength(layout, json, path) * stride;
  const size = Math.max(minimumSize, tail);
  if (size > RUN_LIMITS.bytes)
    throw new UsageError(`${path} would take ${size} bytes, and the limit is ${RUN_LIMITS.bytes}`);
  const view = new DataView(new ArrayBuffer(size));
  write(view, 0, layout, json, path);
  return new Uint8Array(view.buffer);
}

function tailOffset(layout: Layout): number {
  const last = layout.kind === "struct" ? layout.members.at(-1) : undefined;
  return last ? last.offset + tailOffset(last.layout) : 0;
}

export function bufferToJson(layout: Layout, { buffer, byteOffset, byteLength }: ArrayBufferView): Json {
  const view = new DataView(buffer, byteOffset, byteLength);
  return readPlain(layout, byteLength, (scalar, offset) => scalarToJson(readScalar(view, scalar, offset), scalar));
}

/** A zero of the right shape, in which each array shows one element. */
export function exampleOf(layout: Layout): Json {
  if (layout.kind === "scalar") return layout.scalar === "bool" ? false : 0;
  if (layout.kind === "struct")
    return Object.fromEntries(layout.members.map(({ name, layout }) => [name, exampleOf(layout)]));
  return Array.from({ length: layout.kind === "array" ? 1 : layout.count }, () => exampleOf(layout.element));
}

/** Indents objects, and keeps each list of scalars on one line. */
export function formatJson(json: Json | undefined, indent = ""): string {
  if (typeof json !== "object" || json === null) return Object.is(json, -0) ? "-0" : JSON.stringify(json);
  const inner = `${indent}  `;
  if (Array.isArray(json) && !json.some((part) => part && typeof part === "object")) {
    return `[${json.map((part) => formatJson(part)).join(", ")}]`;
  }
  const lines = Array.isArray(json)
    ? json.map((part) => formatJson(part, inner))
    : Object.entries(json).flatMap(([key, part]) =>
        part === undefined ? [] : `${JSON.stringify(key)}: ${formatJson(part, inner)}`,
      );
  if (lines.length === 0) return "{}";
  const [open, close] = Array.isArray(json) ? "[]" : "{}";
  return `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
}
