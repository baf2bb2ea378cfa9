/** The values of a shader, as the command prints them. */

import type { Json } from "@nanoshade/compiler";
import { type Layout, readPlain, readScalar, type ScalarName } from "@nanoshade/interpreter";
import { roundToF16 } from "@nanoshade/ir";

const ROUND = { f32: Math.fround, f16: roundToF16 };

/** A float gets the fewest digits that read back as itself. */
export function scalarToJson(value: number, scalar: ScalarName): Json {
  if (scalar !== "f32" && scalar !== "f16") return scalar === "bool" ? value !== 0 : value;
  if (!Number.isFinite(value)) return String(value);
  if (Number.isSafeInteger(value)) return value;
  let digits = 1;
  while (ROUND[scalar](Number(value.toPrecision(digits))) !== value) digits++;
  return Number(value.toPrecision(digits));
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
