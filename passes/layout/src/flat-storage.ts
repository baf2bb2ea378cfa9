/** Keeps nested arrays, matrices and vectors in one array of scalars, which has no padding at its end. */
import { arrayOf, type Expression, type IndexableType, isIndexable, type Type, u32 } from "@nanoshade/ir";
import type { Storage } from "@nanoshade/transform";

const leafOf = (type: Type): Type => (isIndexable(type) ? leafOf(type.element) : type);

/** Counts the leaves from the first to the last, gaps included. It is NaN unless they all lie on one grid. */
function spanOf(type: Type, leaf: Type): number {
  if (!isIndexable(type)) return type.kind === "struct" ? NaN : 1;
  const stride = type.stride / leaf.size;
  return type.count > 0 && Number.isInteger(stride) ? (type.count - 1) * stride + spanOf(type.element, leaf) : NaN;
}

/** Storage for a part of an array of scalars, which starts at the index `known + computed`. */
function slice(scalars: IndexableType, type: IndexableType, known: number, computed?: Expression): Storage {
  const stride = type.stride / scalars.stride;
  return {
    type: scalars,
    part(pointer, { position, index }, b) {
      const start = known + (position ?? 0) * stride;
      let moved = position === undefined ? b.convert(index as Expression, u32) : undefined;
      if (moved && stride > 1) moved = b.op("*", moved, stride);
      moved = moved && computed ? b.op("+", computed, moved) : (moved ?? computed);
      if (isIndexable(type.element)) return { pointer, storage: slice(scalars, type.element, start, moved) };
      if (moved && start > 0) moved = b.op("+", moved, start);
      return { pointer: b.index(pointer, moved ?? b.u32(start)) };
    },
  };
}

/** Gives nothing unless that makes the type smaller. */
export function flatStorage(type: Type): Storage | undefined {
  const leaf = leafOf(type);
  const span = spanOf(type, leaf);
  return isIndexable(type) && span * leaf.size < type.size ? slice(arrayOf(leaf, span), type, 0) : undefined;
}
