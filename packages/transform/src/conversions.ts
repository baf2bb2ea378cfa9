/** Converts values between types of one shape, however deeply their scalars lie. */
import {
  convertValue,
  type Expression,
  isComposite,
  isConstructible,
  MAX_F16,
  node,
  nodeWith,
  partCount,
  partType,
  rewrite,
  sameType,
  type Tree,
  type Type,
  type Value,
} from "@nanoshade/ir";
import { Copier, type Storage } from "./storage.ts";

const isAggregate = ({ kind }: Type): boolean => kind === "array" || kind === "struct";

function canConvert(from: Type, to: Type): boolean {
  if (from.kind !== to.kind || sameType(from, to) || !isConstructible(from) || !isConstructible(to)) return false;
  return (
    partCount(from) === partCount(to) && (from.kind !== "matrix" || from.element.count === partCount(partType(to, 0)))
  );
}

/** Whether a node converts an array or a structure. That is not Tree yet: `spellOut` makes it so. */
export const isAggregateConversion = (value: Expression): boolean =>
  value.kind === "convert" && isAggregate(value.type);

export class Converter {
  private hasAggregates = false;
  /** A constant can hold another many times over. */
  private readonly tables = new Map<Value, { readonly type: Type; readonly value: Value }>();

  /** A value of another shape is given back as it is. */
  convert(value: Expression, to: Type): Expression {
    if (value.type === to || !canConvert(value.type, to)) return value;
    if (value.kind === "constant")
      return nodeWith(value, {
        type: to,
        op: { value: this.constant(value.op.value, value.type, to), name: undefined },
      });
    this.hasAggregates ||= isAggregate(to);
    return node("convert", to, "guarded", [value], value.span);
  }

  /** A finite float stays finite, since no literal could stand for it otherwise. */
  constant(value: Value, from: Type, to: Type): Value {
    if (!canConvert(from, to)) return value;
    if (!isComposite(value)) {
      const converted = convertValue(value, from, to, false) as number;
      const overflows = Number.isFinite(value) && !Number.isFinite(converted);
      return overflows ? Math.sign(converted) * MAX_F16 : converted;
    }
    const known = this.tables.get(value);
    if (known && sameType(known.type, to)) return known.value;
    const parts = value.map((part, i) => this.constant(part, partType(from, i), partType(to, i)));
    this.tables.set(value, { type: to, value: parts });
    return parts;
  }

  /** Replaces each conversion of an array or a structure by those of its parts. */
  spellOut(tree: Tree): Tree {
    if (!this.hasAggregates) return tree;
    const copier = new Copier(tree);
    return rewrite({
      convert: ({ type, args: [value] }, b) => {
        if (!isAggregate(type)) return undefined;
        return copier.read({ pointer: b.pin(value), storage: this.storage(value.type, type) }, type, b);
      },
    })(tree);
  }

  /** A value is read as another type just as memory is read from other storage. */
  private storage(from: Type, to: Type): Storage {
    if (!isAggregate(to) || !canConvert(from, to)) return { type: from, read: (value) => this.convert(value, to) };
    return {
      type: from,
      part: (whole, { position = 0, of }) => ({
        pointer: of(whole),
        storage: this.storage(partType(from, position), partType(to, position)),
      }),
    };
  }
}
