import { type Expression, isComposite, type Node, Scalars, sameType, type Value } from "@nanoshade/ir";
import { sameAtom } from "./values.ts";

const COMMUTATIVE = new Set(["+", "*", "&", "|", "^", "==", "!="]);

function commutes(node: Expression): boolean {
  if (node.kind !== "builtin" || node.args.length !== 2) return false;
  const { op, args, type } = node;
  // Of 0 and -0, `min` and `max` give the first.
  if (op.name === "min" || op.name === "max") return (type.bit & Scalars.integer) !== 0;
  return COMMUTATIVE.has(op.name) && args[0].type.kind !== "matrix" && args[1].type.kind !== "matrix";
}

/** Whether two expressions are the same operations on the same values. */
export function sameExpression(a: Expression, b: Expression): boolean {
  if (a.kind !== b.kind || a.args.length !== b.args.length) return false;
  if (a.kind === "constant") return sameAtom(a, b);
  const isSameOperation = a.kind === "swizzle" ? a.op.join() === (b as typeof a).op.join() : a.op === b.op;
  if (!isSameOperation || !sameType(a.type, b.type)) return false;
  const [left, right]: (readonly Expression[])[] = [a.args, b.args];
  if (left.every((arg, i) => sameExpression(arg, right[i]))) return true;
  return commutes(a) && sameAtom(left[0], right[1]) && sameAtom(left[1], right[0]);
}

const mix = (hash: number, more: number): number => {
  const mixed = Math.imul(hash ^ more, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
};

const HASHED_PARTS = 16;
const HASHED_LEVELS = 3;

function hashValue(value: Value, level = 1): number {
  if (!isComposite(value)) return mix(Number(value) | 0, (Number(value) * 16777259) | 0);
  let hash = value.length;
  // Deep tables are told apart by `sameExpression`, which is quicker than to walk them at each use.
  for (let i = 0; i < value.length && i < HASHED_PARTS; i++) {
    const part = value[i];
    hash = mix(
      hash,
      isComposite(part) && (part.length > 4 || level === HASHED_LEVELS) ? part.length : hashValue(part, level + 1),
    );
  }
  return hash;
}

export interface Entry<Item> {
  readonly expression: Expression;
  item: Item | undefined;
  readonly next: Entry<Item> | undefined;
}

/** A map whose keys are expressions, compared by what they compute. */
export class ValueTable<Item> {
  private readonly buckets = new Map<number, Entry<Item>>();
  private readonly ids = new Map<unknown, number>();

  /** The entry for an expression, which is added, with no item, if there is none. */
  entryFor(expression: Expression): Entry<Item> {
    // Small integers are the keys that a Map is quickest with.
    const hash = this.hash(expression) >> 2;
    const first = this.buckets.get(hash);
    for (let entry = first; entry; entry = entry.next) if (sameExpression(entry.expression, expression)) return entry;
    const entry = { expression, item: undefined, next: first };
    this.buckets.set(hash, entry);
    return entry;
  }

  private id(key: unknown): number {
    let id = this.ids.get(key);
    if (id === undefined) {
      id = mix(this.ids.size, 1 << 20);
      this.ids.set(key, id);
    }
    return id;
  }

  private hash(node: Expression): number {
    if (node.kind === "constant") return hashValue(node.op.value);
    const args: readonly Node[] = node.args;
    let hash = node.kind === "swizzle" ? hashValue(node.op) : this.id(node.op);
    if (commutes(node)) return mix(hash, (this.hash(args[0] as Expression) + this.hash(args[1] as Expression)) | 0);
    for (let i = 0; i < args.length; i++) hash = mix(hash + 1, this.hash(args[i] as Expression));
    return hash;
  }
}
