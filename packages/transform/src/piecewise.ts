/** Moves composites part by part, for the passes whose memory can take only small pieces. */
import {
  type Allowance,
  type Builder,
  type Expression,
  isBufferSpace,
  type PointerType,
  partCount,
  sizeOf,
  storedType,
  type Type,
  valueType,
} from "@nanoshade/ir";

/** Arrays up to this many bytes are copied by straight-line code, and larger ones by a loop. */
const UNROLLED_BYTES = 256;

const needsLoop = (type: Type): boolean => type.kind === "array" && type.size > UNROLLED_BYTES;
const positionsOf = (type: Type): number[] => Array.from({ length: partCount(type) }, (_, i) => i);

/** How memory is accessed, and what it can take whole. Every operand can be evaluated more than once. */
export interface Memory {
  isPiece(pointer: Expression, isStore: boolean): boolean;
  load(pointer: Expression, b: Builder): Expression;
  store(pointer: Expression, value: Expression, b: Builder): void;
}

/** Takes scalars, vectors and matrices, but for a store that would cover the padding of a buffer's matrix. */
export const ORDINARY_MEMORY: Memory = {
  isPiece({ type }, isStore) {
    const { element, space } = type as PointerType;
    if (element.kind === "matrix") return !(isStore && element.element.count === 3 && isBufferSpace(space));
    return element.kind !== "array" && element.kind !== "struct";
  },
  load: (pointer, b) => b.load(pointer),
  store: (pointer, value, b) => b.store(pointer, value),
};

/** A loop takes about as much code as this many pieces. */
const PIECES_PER_LOOP = 4;

/** How many pieces it takes to write out a copy of a type. `known` keeps the answers for structures. */
export function countPieces(type: Type, known: Map<Type, number>): number {
  if (type.kind === "array") {
    const inElement = countPieces(type.element, known);
    return needsLoop(type) ? PIECES_PER_LOOP + inElement : type.count * inElement;
  }
  if (type.kind !== "struct") return 1;
  const count = known.get(type) ?? type.members.reduce((sum, member) => sum + countPieces(member.type, known), 0);
  known.set(type, count);
  return count;
}

/** The same memory, with each piece paid for. Nested structures can have exponentially many. */
export function metered({ isPiece, load, store }: Memory, allowance: Allowance): Memory {
  return {
    isPiece,
    load(pointer, b) {
      const value = load(pointer, b);
      allowance.spend(sizeOf(value), b.span);
      return value;
    },
    store(pointer, value, b) {
      for (const statement of b.block(() => store(pointer, value, b)).args) {
        allowance.spend(sizeOf(statement), b.span);
        b.emit(statement);
      }
    },
  };
}

/** `source` is a value or a pointer. */
export function copyPiecewise(target: Expression, source: Expression, memory: Memory, b: Builder): void {
  const type = storedType(target.type);
  const isPointer = source.type.kind === "pointer";
  if (memory.isPiece(target, true)) memory.store(target, isPointer ? readPiecewise(source, memory, b) : source, b);
  else if (needsLoop(type)) {
    const from = isPointer ? source : b.variable(source, "copied");
    b.forRange(b.u32(0), b.u32(partCount(type)), 1, (i) =>
      copyPiecewise(b.index(target, i, "unguarded"), b.index(from, i, "unguarded"), memory, b),
    );
  } else for (const i of positionsOf(type)) copyPiecewise(b.part(target, i), b.part(source, i), memory, b);
}

/** Loads a composite part by part, and gives its value. */
export function readPiecewise(pointer: Expression, memory: Memory, b: Builder): Expression {
  if (memory.isPiece(pointer, false)) return memory.load(pointer, b);
  const type = valueType(storedType(pointer.type));
  if (!needsLoop(type))
    return b.construct(
      type,
      positionsOf(type).map((i) => readPiecewise(b.part(pointer, i), memory, b)),
    );
  const result = b.variable(b.zero(type), "loaded");
  copyPiecewise(result, pointer, memory, b);
  return b.load(result);
}

/** What `workgroupUniformLoad` does around its load. */
export function betweenBarriers(b: Builder, load: () => Expression): Expression {
  b.evaluate(b.op("workgroupBarrier"));
  const value = b.let(load());
  b.evaluate(b.op("workgroupBarrier"));
  return value;
}
