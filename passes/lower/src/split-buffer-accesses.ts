import {
  type Builder,
  definePass,
  type Expression,
  Has,
  isBufferSpace,
  type PointerType,
  partCount,
  rewrite,
  storedType,
  type Type,
} from "@nanoshade/ir";
import { requireExpandable } from "./expansion-limit.ts";

/** Arrays up to this many bytes are copied by straight-line code, and larger ones by a loop. */
const UNROLLED_BYTES = 256;

const needsLoop = (type: Type): boolean => type.kind === "array" && type.size > UNROLLED_BYTES;
const isAggregate = (type: Type): boolean => type.kind === "array" || type.kind === "struct";
const positionsOf = (type: Type): number[] => Array.from({ length: partCount(type) }, (_, i) => i);

/** Copies part by part. `source` is a value or a pointer, and both operands can be evaluated again. */
function copy(target: Expression, source: Expression, b: Builder): void {
  const { element: type, space } = target.type as PointerType;
  const hasPaddedColumns = type.kind === "matrix" && type.element.count === 3 && isBufferSpace(space);
  if (needsLoop(type)) {
    const from = source.type.kind === "pointer" ? source : b.variable(source, "copied");
    b.forRange(b.u32(0), b.u32(partCount(type)), 1, (i) =>
      copy(b.index(target, i, "unguarded"), b.index(from, i, "unguarded"), b),
    );
  } else if (isAggregate(type) || hasPaddedColumns) {
    for (const i of positionsOf(type)) copy(b.part(target, i), b.part(source, i), b);
  } else b.store(target, source.type.kind === "pointer" ? b.load(source) : source);
}

function read(pointer: Expression, b: Builder): Expression {
  const type = storedType(pointer.type);
  if (!isAggregate(type)) return b.load(pointer);
  if (!needsLoop(type))
    return b.construct(
      type,
      positionsOf(type).map((i) => read(b.part(pointer, i), b)),
    );
  const result = b.variable(b.zero(type), "loaded");
  copy(result, pointer, b);
  return b.load(result);
}

/**
 * WGSL never touches a buffer's padding, but a SPIR-V store of a whole composite may. And in SPIR-V, a composite with
 * a buffer's layout is not the same type as one without. Moving only vectors, scalars and matrices solves both.
 *
 * Before: `buffer.light = light;`
 * After:  `buffer.light.position = light.position; buffer.light.color = light.color;`
 */
export const splitBufferAccesses = definePass({
  name: "split-buffer-accesses",
  summary: "Loads and stores composites in buffers part by part, leaving padding alone",
  removes: ["buffer-composite"],
  introduces: ["local-declaration"],
  run: rewrite({
    only: Has.BufferComposite,
    load({ type, args: [pointer], span }, b) {
      requireExpandable(type, span);
      return read(b.pin(pointer), b);
    },
    store({ args, span }, b) {
      const [pointer, value] = b.pinAll(args);
      requireExpandable(value.type, span);
      copy(pointer, value, b);
      return [];
    },
  }),
});
