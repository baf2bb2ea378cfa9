import {
  Allowance,
  type ArrayType,
  arrayOf,
  atomicOf,
  Builder,
  changingInterface,
  definePass,
  type Expression,
  FACTS,
  f16,
  type IndexableType,
  isAccess,
  isBuffer,
  node,
  type Override,
  type PointerType,
  pointerTo,
  rootOf,
  Sym,
  storedType,
  type Type,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import {
  betweenBarriers,
  copyPiecewise,
  fixedLength,
  type Memory,
  metered,
  ORDINARY_MEMORY,
  readPiecewise,
  retype,
} from "@nanoshade/transform";

function isViewed(pointer: Expression): boolean {
  return pointer.kind === "view" || (pointer.type.kind === "pointer" && isAccess(pointer) && isViewed(pointer.args[0]));
}

/** How many bytes into its buffer a pointer points. */
function offsetOf(pointer: Expression, b: Builder): Expression {
  const [base, operand] = pointer.args as readonly Expression[];
  if (pointer.kind === "view" && operand) return b.op("&", b.convert(operand, u32), -storedType(pointer.type).align);
  if (pointer.kind !== "member" && pointer.kind !== "index") return b.u32(0);
  const whole = storedType(base.type);
  if (whole.kind === "struct") return b.op("+", offsetOf(base, b), whole.members[pointer.op as number].offset);
  const { count, stride } = whole as IndexableType;
  const position = pointer.kind === "member" ? b.u32(pointer.op) : b.convert(operand, u32);
  return b.op("+", offsetOf(base, b), b.op("*", count > 0 ? b.op("min", position, count - 1) : position, stride));
}

const wordAt = (pointer: Expression, offset: Expression, b: Builder): Expression =>
  b.index(rootOf(pointer), b.op(">>", offset, 2));

function bitcast(value: Expression, type: Type): Expression {
  return value.type === type ? value : node("bitcast", type, undefined, [value], value.span);
}

/** Half a word is changed by atomics, since another invocation may be writing the other half. */
function storeHalf(word: Expression, offset: Expression, value: Expression, b: Builder): void {
  const { space, access } = word.type as PointerType;
  const shared = bitcast(b.pin(word), pointerTo(atomicOf(u32), space, access));
  const places = b.pin(b.op("*", b.op("&", offset, 2), 8));
  const bits = bitcast(b.construct(vectorOf(f16, 2), [value, b.zero(f16)]), u32);
  b.evaluate(b.op("atomicAnd", shared, b.op("~", b.unguarded("<<", 0xffff, places))));
  b.evaluate(b.op("atomicOr", shared, b.unguarded("<<", bits, places)));
}

/** Through a view, only scalars can be moved. */
const VIEWED_MEMORY: Memory = {
  isPiece: (pointer, isStore) =>
    isViewed(pointer) ? storedType(pointer.type).kind === "scalar" : ORDINARY_MEMORY.isPiece(pointer, isStore),
  load(pointer, b) {
    if (!isViewed(pointer)) return b.load(pointer);
    const type = storedType(pointer.type);
    const offset = offsetOf(pointer, b);
    const word = b.load(wordAt(pointer, offset, b));
    if (type !== f16) return bitcast(word, type);
    return b.index(bitcast(word, vectorOf(f16, 2)), b.op("&", b.op(">>", offset, 1), 1), "unguarded");
  },
  store(pointer, value, b) {
    if (!isViewed(pointer)) b.store(pointer, value);
    else if (value.type === f16) storeHalf(wordAt(pointer, offsetOf(pointer, b), b), offsetOf(pointer, b), value, b);
    else b.store(wordAt(pointer, offsetOf(pointer, b), b), bitcast(value, u32));
  },
};

/** The arrays of words that stand for buffers. */
class Words {
  /** The lengths of those that overrides size. */
  readonly lengths: Override[] = [];
  private readonly buffers = new Map<Type, ArrayType>();

  arrayFor(buffer: ArrayType): ArrayType {
    const b = new Builder();
    let length: number | Sym | undefined = Math.ceil(buffer.count / 4) || undefined;
    if (buffer.sizedBy) {
      length = new Sym("override", `${buffer.sizedBy.name}_words`, u32);
      const initializer = b.op("/", b.op("+", fixedLength(buffer, b) as Expression, 3), 4);
      this.lengths.push({ symbol: length, name: length.name, initializer, derived: true });
    }
    const words = arrayOf(u32, length);
    this.buffers.set(words, buffer);
    return words;
  }

  /** The offset at which the memory that a pointer may reach ends. */
  endOf(pointer: Expression, b: Builder): Expression {
    const [base, offset, size] = pointer.args as readonly Expression[];
    const type = storedType(pointer.type);
    if (size) return b.op("min", this.endOf(base, b), b.op("+", offsetOf(pointer, b), b.convert(size, u32)));
    if (base) return !offset && isBuffer(type) && type.count > 0 ? b.u32(type.count) : this.endOf(base, b);
    return fixedLength(this.buffers.get(type) as ArrayType, b) ?? b.op("*", b.op("arrayLength", pointer), 4);
  }
}

/**
 * In most targets a pointer cannot change its type. So a buffer becomes an array of words, and an access through a view
 * of it works out which words it means.
 *
 * Before: `var<storage> bytes: buffer; … bufferView<array<f32>>(&bytes, 16)[i]`
 * After:  `var<storage> bytes: array<u32>; … bitcast<f32>(bytes[(16u + i * 4u) >> 2u])`
 */
export const lowerBufferViews = changingInterface(
  ["bindings"],
  definePass({
    name: "lower-buffer-views",
    summary: "Turns buffers into arrays of words, and views of them into arithmetic on offsets",
    requires: ["pointer-let", "pointer-argument"],
    removes: ["buffer-view"],
    introduces: ["unproven-uniformity", "early-failure", "local-declaration", "index-needs-guard", "atomic-cast"],
    run(tree) {
      if (!FACTS["buffer-view"].holds(tree)) return tree;
      const words = new Words();
      const memory = metered(VIEWED_MEMORY, new Allowance(tree, "copying through views word by word"));
      const lowered = retype(tree, (type) => (isBuffer(type) ? words.arrayFor(type) : undefined), {
        load: ({ args: [pointer] }, b) => (isViewed(pointer) ? readPiecewise(b.pin(pointer), memory, b) : undefined),
        store({ args }, b) {
          if (!isViewed(args[0])) return undefined;
          const [pointer, value] = b.pinAll(args);
          copyPiecewise(pointer, value, memory, b);
          return [];
        },
        builtin({ op, args }, b) {
          if (args.length === 0 || !isViewed(args[0])) return undefined;
          const pointer = b.pin(args[0]);
          if (op.name === "workgroupUniformLoad") return betweenBarriers(b, () => readPiecewise(pointer, memory, b));
          const end = b.pin(words.endOf(pointer, b));
          const bytes = b.op("-", end, b.op("min", offsetOf(pointer, b), end));
          return b.op("/", bytes, (storedType(pointer.type) as ArrayType).stride);
        },
        evaluate({ args: [value] }, b) {
          if (!isViewed(value)) return undefined;
          b.evaluate(rootOf(b.pin(value)));
          return [];
        },
      });
      return words.lengths.length === 0 ? lowered : { ...lowered, overrides: [...tree.overrides, ...words.lengths] };
    },
  }),
);
