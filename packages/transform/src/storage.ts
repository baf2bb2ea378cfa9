/**
 * Changes how and where a variable's contents are kept, while its values stay what they were. A pass describes the new
 * `Storage`, and every load, store and path through the variable follows.
 */
import {
  Allowance,
  type Builder,
  type Expression,
  Has,
  laidOutArray,
  laidOutStruct,
  node,
  type PointerType,
  partCount,
  partType,
  pointerTo,
  type Rules,
  type Sym,
  sizeOf,
  storedType,
  type Tree,
  type Type,
  withArgs,
} from "@nanoshade/ir";

/** A member, or an index. */
export interface Step {
  /** Set if it is known. */
  readonly position: number | undefined;
  /** Set for an index, and so always if the position is not known. */
  readonly index?: Expression;
  /** Takes the same step into something else. */
  of(base: Expression): Expression;
}

/** Where some contents now are. Without a `storage`, they are as they were. */
export interface Place {
  readonly pointer: Expression;
  readonly storage?: Storage;
}

/** Where a variable keeps the parts of its value, when that is not where its type says. */
export interface Storage {
  /** The new type of the memory. */
  readonly type: Type;
  part?(pointer: Expression, step: Step, b: Builder): Place;
  /** These may use the pointer only once. Without them, a value is moved part by part. */
  read?(pointer: Expression, b: Builder): Expression;
  write?(pointer: Expression, value: Expression, b: Builder): void;
}

/** Arrays with more elements than this are copied by a loop. */
const MAX_UNROLLED = 16;

/** What moving a part takes beside the path to it. */
const NODES_PER_MOVE = 3;

const needsLoop = (type: Type): boolean => type.kind === "array" && type.count > MAX_UNROLLED;

const fixedStep = (position: number, b: Builder): Step => ({ position, of: (base) => b.part(base, position) });

const indexStep = (index: Expression, b: Builder): Step => ({
  position: undefined,
  index,
  of: (base) => b.index(base, index, "unguarded"),
});

function partOf({ pointer, storage }: Place, step: Step, b: Builder): Place {
  return storage?.part ? storage.part(pointer, step, b) : { pointer: step.of(pointer) };
}

/** Moves values to and from their places. Nested structures can have exponentially many parts, so each is paid for. */
export class Copier {
  private readonly allowance: Allowance;

  constructor(tree: Tree) {
    this.allowance = new Allowance(tree, "copying composites part by part");
  }

  read(place: Place, type: Type, b: Builder): Expression {
    const { pointer, storage } = place;
    if (!storage) return b.load(pointer);
    if (storage.read) return storage.read(pointer, b);
    const readPart = (step: Step): Expression =>
      this.read(this.enter(place, step, b), partType(type, step.position ?? 0), b);
    if (!needsLoop(type)) {
      const parts: Expression[] = [];
      for (let i = 0; i < partCount(type); i++) parts.push(readPart(fixedStep(i, b)));
      return b.construct(type, parts);
    }
    const copy = b.variable(b.zero(type), "copy");
    b.forRange(b.u32(0), b.u32(partCount(type)), 1, (i) =>
      b.store(b.index(copy, i, "unguarded"), readPart(indexStep(i, b))),
    );
    return b.load(copy);
  }

  write(place: Place, value: Expression, b: Builder): void {
    const { pointer, storage } = place;
    const writePart = (step: Step): void => this.write(this.enter(place, step, b), step.of(value), b);
    if (!storage) b.store(pointer, value);
    else if (storage.write) storage.write(pointer, value, b);
    else if (needsLoop(value.type))
      b.forRange(b.u32(0), b.u32(partCount(value.type)), 1, (i) => writePart(indexStep(i, b)));
    else for (let i = 0; i < partCount(value.type); i++) writePart(fixedStep(i, b));
  }

  private enter(whole: Place, step: Step, b: Builder): Place {
    const part = partOf(whole, step, b);
    this.allowance.spend(NODES_PER_MOVE + sizeOf(part.pointer), b.span);
    return part;
  }
}

/** The rules that send every access to some variables, whose uses have the bit `within`, to where `placeOf` says. */
export function redirecting(
  tree: Tree,
  within: number,
  placeOf: (variable: Sym, b: Builder) => Place | undefined,
): Rules {
  const resolve = (pointer: Expression, b: Builder): Place | undefined => {
    if (pointer.kind === "variable") return placeOf(pointer.op, b);
    if (pointer.kind !== "member" && pointer.kind !== "index") return undefined;
    const base = resolve(pointer.args[0], b);
    if (!base) return undefined;
    if (pointer.kind === "member") return partOf(base, fixedStep(pointer.op, b), b);
    const index = pointer.args[1];
    const position = index.kind === "constant" ? (index.op.value as number) : undefined;
    return partOf(base, { position, index, of: (other) => b.index(other, index, pointer.op) }, b);
  };
  const copier = new Copier(tree);
  /** Moving part by part evaluates the indices again, and a new path may take them in another order. */
  const needsPinning = (pointer: Expression, { storage }: Place): boolean =>
    (storage !== undefined && !storage.read) || (pointer.has & Has.Effect) !== 0;
  return {
    within,
    load({ type, args: [pointer] }, b) {
      const place = resolve(pointer, b);
      if (!place) return undefined;
      return copier.read(needsPinning(pointer, place) ? (resolve(b.pin(pointer), b) as Place) : place, type, b);
    },
    store({ args }, b) {
      const place = resolve(args[0], b);
      if (!place) return undefined;
      if (!needsPinning(args[0], place)) copier.write(place, args[1], b);
      else copier.write(resolve(b.pin(args[0]), b) as Place, b.pin(args[1]), b);
      return [];
    },
    evaluate(statement, b) {
      const [pointer] = statement.args;
      if (!resolve(pointer, b)) return undefined;
      return withArgs(statement, [(resolve(b.pin(pointer), b) as Place).pointer]);
    },
    bitcast({ type, args, span }, b) {
      const pointer = type.kind === "pointer" ? resolve(args[0], b)?.pointer : undefined;
      if (!pointer || storedType(pointer.type).kind === "atomic") return pointer;
      const { space, access } = pointer.type as PointerType;
      return node("bitcast", pointerTo(storedType(type), space, access), undefined, [pointer], span);
    },
    builtin(call, b) {
      const [first] = call.args;
      const place = first?.type.kind === "pointer" ? resolve(first, b) : undefined;
      return place && withArgs(call, call.args.with(0, place.pointer));
    },
  };
}

export type StorageOf = (type: Type, position: number) => Storage | undefined;

/** Storage for an array or a structure that keeps each part at its offset, if any part has new storage. */
export function withParts(type: Type, storageOf: StorageOf): Storage | undefined {
  if (type.kind === "array") {
    const storage = storageOf(type.element, 0);
    if (!storage) return undefined;
    return {
      type: laidOutArray(storage.type, type.sizedBy ?? (type.count || undefined), type.stride),
      part: (pointer, step) => ({ pointer: step.of(pointer), storage }),
    };
  }
  if (type.kind !== "struct") return undefined;
  const parts = type.members.map((member, position) => storageOf(member.type, position));
  if (!parts.some(Boolean)) return undefined;
  return {
    type: laidOutStruct(
      type.name,
      type.members.map(({ name, type: old, offset, size }, i) => ({ name, type: parts[i]?.type ?? old, offset, size })),
    ),
    part: (pointer, step) => ({ pointer: step.of(pointer), storage: parts[step.position as number] }),
  };
}

/** The same parts as before, in memory of another type. */
export const asType = (type: Type, storage?: Storage): Storage => ({
  type,
  part: (pointer, step) => ({ pointer: step.of(pointer), storage }),
});
