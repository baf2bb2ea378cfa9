import { isComposite, partCount, partOf, partType, type Tree, type Type, type Value } from "@nanoshade/ir";
import { quoted } from "./exports.ts";

/** A `const` at module scope, as a plain value and its TypeScript type. */
export interface ExportedConstant {
  readonly name: string;
  readonly value: unknown;
  readonly type: string;
}

/** How many bytes the constants of one shader may have in all. A few words of WGSL can make a huge array. */
const MAX_BYTES = 1 << 20;

function plainOf(value: Value, type: Type): unknown {
  if (type.name === "bool") return value !== 0;
  if (!isComposite(value)) return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  const parts = Array.from({ length: partCount(type) }, (_, i) => plainOf(partOf(value, type, i), partType(type, i)));
  return type.kind === "struct" ? Object.fromEntries(type.members.map(({ name }, i) => [name, parts[i]])) : parts;
}

/** Values are not in the types, so that tuning a constant leaves the declarations as they are. */
function typeOf(value: unknown, type: Type): string {
  if (typeof value !== "object" || value === null) return typeof value;
  const parts = Object.values(value).map((part, i) => typeOf(part, partType(type, i)));
  if (type.kind === "array") return `readonly (${[...new Set(parts)].join(" | ")})[]`;
  if (type.kind !== "struct") return `readonly [${parts.join(", ")}]`;
  return `{ ${type.members.map(({ name }, i) => `readonly ${quoted(name)}: ${parts[i]}`).join("; ")} }`;
}

/** An abstract type has no size of its own. */
const bytesOf = (type: Type): number => (type.kind === "array" ? type.count * bytesOf(type.element) : type.size || 8);

export function constantsOf({ constants }: Tree): ExportedConstant[] {
  let room = MAX_BYTES;
  return constants.flatMap(({ name, symbol: { type }, value }) => {
    if (bytesOf(type) > room) return [];
    room -= bytesOf(type);
    const plain = plainOf(value, type);
    return { name, value: plain, type: typeOf(plain, type) };
  });
}
