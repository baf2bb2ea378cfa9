/** Values in the shape of a shader's own types, to and from the bytes of a buffer. They can be written as JSON. */

import {
  bufferSizes,
  describeScalar,
  fittedScalar,
  isRecord,
  type Layout,
  RUN_LIMITS,
  RunError,
  type ScalarName,
  writeScalar,
} from "@nanoshade/interpreter";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };
export type JsonObject = Extract<Json, { [key: string]: Json | undefined }>;

export const isObject = (json: unknown): json is JsonObject => isRecord(json);

/** A typed array stands for the list of its numbers. */
export const listed = (json: Json | undefined): Json | undefined =>
  ArrayBuffer.isView(json) && "length" in json ? Array.from(json as unknown as ArrayLike<number>) : json;

const QUOTED_LENGTH = 40;

export function wrong(path: string, expected: string, json: Json | undefined): RunError {
  // What will not be shown is left out, since it may nest too deeply to write.
  let parts = 0;
  const text =
    JSON.stringify(json, (_, part) =>
      parts++ > QUOTED_LENGTH ? null : typeof part === "bigint" ? `${part}n` : part,
    ) ?? "nothing";
  const quoted = text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
  return new RunError("job", `${path} must be ${expected}, not ${quoted}`);
}

/** Requires an object that has no keys but these. */
export function fieldsOf(json: Json | undefined, path: string, known: readonly string[]): JsonObject {
  if (!isObject(json)) throw wrong(path, "an object", json);
  const unknown = Object.keys(json).find((key) => !known.includes(key));
  if (unknown === undefined) return Object.assign(Object.create(null), json);
  throw new RunError(
    "job",
    `${path} has no '${unknown}': it has ${known.map((key) => `'${key}'`).join(", ") || "nothing"}`,
  );
}

const NOT_FINITE: readonly Json[] = ["NaN", "Infinity", "-Infinity"];

export function scalarFromJson(json: Json, scalar: ScalarName, path: string): number {
  if (scalar[0] === "f" && NOT_FINITE.includes(json)) return Number(json);
  if (fittedScalar(json, scalar) !== undefined) return Number(json);
  throw wrong(path, describeScalar(scalar), json);
}

const memberNames = (layout: Layout & { kind: "struct" }): string[] => layout.members.map(({ name }) => name);

function write(view: DataView, offset: number, layout: Layout, given: Json | undefined, path: string): void {
  const json = listed(given);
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
  const length = typeof json === "object" ? json?.length : undefined;
  if (typeof length === "number" && Number.isInteger(length) && length > 0) return length;
  throw wrong(path, 'a list of one or more elements, or {"length": N} for N zeros', json);
}

/** What is left out, or is null, is zero. */
export function bufferFromJson(layout: Layout, json: Json, path: string): Uint8Array {
  const { minimumSize, stride } = bufferSizes(layout);
  const tail = stride && tailOffset(layout) + runtimeLength(layout, json, path) * stride;
  const size = Math.max(minimumSize, tail);
  if (size > RUN_LIMITS.bytes)
    throw new RunError("job", `${path} would take ${size} bytes, and the limit is ${RUN_LIMITS.bytes}`);
  const view = new DataView(new ArrayBuffer(size));
  write(view, 0, layout, json, path);
  return new Uint8Array(view.buffer);
}

function tailOffset(layout: Layout): number {
  const last = layout.kind === "struct" ? layout.members.at(-1) : undefined;
  return last ? last.offset + tailOffset(last.layout) : 0;
}
