/** Keeps a buffer that is only read as rows of four words, and takes each value from its bits. */

import type { Expression } from "@nanoshade/ir";
import { arrayOf, type Builder, clampedIndex, f16, type IndexableType, type Type, u32, vectorOf } from "@nanoshade/ir";
import type { Storage } from "@nanoshade/transform";
import { bitcast } from "./polyfills.ts";

/** `offset` is in bytes. A vector of three or four words starts a row, and so is read at once. */
function readAt(rows: Expression, offset: Expression, type: Type, b: Builder): Expression {
  const row = b.index(rows, b.op(">>", offset, 4), "unguarded");
  if (type.kind === "vector") return bitcast(type.count === 4 ? b.load(row) : b.swizzle(b.load(row), [0, 1, 2]), type);
  const component = (base: Expression, position: Expression): Expression =>
    position.kind === "constant" ? b.part(base, position.op.value as number) : b.index(base, position, "unguarded");
  const word = b.load(component(row, b.op("&", b.op(">>", offset, 2), 3)));
  if (type !== f16) return bitcast(word, type);
  return component(bitcast(word, vectorOf(f16, 2)), b.op("&", b.op(">>", offset, 1), 1));
}

/** Storage for the part that starts `known + computed` bytes into the rows. */
function partAt(rows: Type, type: Type, known: number, computed?: Expression): Storage {
  const read: Storage["read"] = (pointer, b) =>
    readAt(pointer, computed ? b.pin(known > 0 ? b.op("+", computed, known) : computed) : b.u32(known), type, b);
  const part: Storage["part"] = (pointer, { position, index }, b) => {
    if (type.kind === "struct") {
      const member = type.members[position as number];
      return { pointer, storage: partAt(rows, member.type, known + member.offset, computed) };
    }
    const { element, stride, count } = type as IndexableType;
    if (position !== undefined)
      return { pointer, storage: partAt(rows, element, known + clampedIndex(type, position) * stride, computed) };
    const step = b.op("*", b.op("min", b.convert(index as Expression, u32), count - 1), stride);
    return { pointer, storage: partAt(rows, element, known, computed ? b.op("+", computed, step) : step) };
  };
  const isReadWhole = type.kind === "scalar" || (type.kind === "vector" && type.align === 16);
  return { type: rows, part, read: isReadWhole ? read : undefined };
}

export const inWords = (type: Type): Storage => partAt(arrayOf(vectorOf(u32, 4), Math.ceil(type.size / 16)), type, 0);
