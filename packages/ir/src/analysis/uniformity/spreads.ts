/** How a value differs between the invocations of a workgroup. */

import type { Sym } from "../../symbol.ts";
import type { BuiltinCall, Expression } from "../../tree/node.ts";
import { scalarOf, u32 } from "../../types/numeric.ts";

/**
 * One coordinate of the local id, plus a uniform multiple of `size` if it is global. `size` is the workgroup's along that
 * axis, or the override that sets it.
 */
export interface Coordinate {
  readonly isGlobal: boolean;
  readonly axis: number;
  readonly size: unknown;
}

/** A list has an entry for each member or component. Nothing has been seen to go into an "unset" value. */
export type Spread = "unset" | "same" | "varies" | Coordinate | readonly Spread[];

export const isList = (spread: Spread): spread is readonly Spread[] => Array.isArray(spread);

const isCoordinate = (spread: Spread): spread is Coordinate => typeof spread === "object" && !isList(spread);

export const varies = (spread: Spread): boolean =>
  isList(spread) ? spread.some(varies) : spread !== "same" && spread !== "unset";

export const mixed = (spreads: readonly Spread[]): Spread => (spreads.some(varies) ? "varies" : "same");

export const partOf = (spread: Spread, position: number): Spread =>
  isList(spread) ? (spread[position] ?? "unset") : spread;

/** What may be either. That is `known` itself if it already covers the other. */
export function joined(known: Spread, other: Spread): Spread {
  if (other === "unset" || known === "varies" || known === other) return known;
  if (known === "unset") return other;
  if (isList(known) || isList(other)) {
    const length = Math.max(...[known, other].map((each) => (isList(each) ? each.length : 0)));
    const parts = Array.from({ length }, (_, i) => joined(partOf(known, i), partOf(other, i)));
    return parts.every((part, i) => part === partOf(known, i)) ? known : parts;
  }
  if (!isCoordinate(known) || !isCoordinate(other) || known.axis !== other.axis) return "varies";
  return known.isGlobal || !other.isGlobal ? known : other;
}

const divides = (size: unknown, length: unknown): boolean =>
  size === length || (typeof size === "number" && typeof length === "number" && length % size === 0);

/** Sees through the names and the vectors that hold a size. */
export class Sizes {
  private readonly definitions = new Map<unknown, Expression>();
  private readonly trustsProducts: boolean;

  /** A product that wraps around need not be a multiple of its factors. */
  constructor(trustsProducts: boolean) {
    this.trustsProducts = trustsProducts;
  }

  define(symbol: Sym, value: Expression): void {
    this.definitions.set(symbol, this.defined(value));
  }

  /** What tells one size from another: its value, or its override. Of a vector, this takes one component. */
  of(size: Expression, position = 0): unknown {
    const defined = this.defined(size);
    switch (defined.kind) {
      case "constant":
        return Array.isArray(defined.op.value) ? defined.op.value[position] : defined.op.value;
      case "member":
        return defined.args[0].type.kind === "vector" ? this.of(defined.args[0], defined.op) : defined;
      case "construct":
        return defined.args.every(({ type }) => type.kind === "scalar")
          ? this.of(defined.args[position] ?? defined.args[0])
          : defined;
      default:
        return defined.kind === "value" && defined.type.kind === "scalar" ? defined.op : defined;
    }
  }

  /** Whether an unsigned number is a product with a multiple of `size`. */
  isMultiple(value: Expression, position: number, size: unknown): boolean {
    const product = this.defined(value);
    if (!this.trustsProducts) return false;
    if (product.kind !== "builtin" || product.op.name !== "*" || scalarOf(product.type) !== u32) return false;
    return product.args.some((factor) => divides(size, this.of(factor, position)));
  }

  private defined(value: Expression): Expression {
    return (value.kind === "value" && this.definitions.get(value.op)) || value;
  }
}

/** The length of the aligned runs of numbers that an operation gives one result for. */
function runOf(name: string, operand: unknown): unknown {
  if (name === "/") return operand || undefined;
  if (typeof operand !== "number") return undefined;
  return name === ">>" ? 2 ** (operand & 31) : name === "&" ? (operand & -operand) >>> 0 : undefined;
}

/** One component of an operator's result. Subtracting the local id, or dividing it away, leaves the workgroup's. */
export function operated(call: BuiltinCall, operands: readonly Spread[], position: number, sizes: Sizes): Spread {
  const { name } = call.op;
  const [left, right] = operands.map((operand) => partOf(operand, position));
  if (left === "varies" || right === "varies") return "varies";
  if (left === "unset" || right === "unset") return "unset";
  if (isCoordinate(left) && isCoordinate(right)) {
    return name === "-" && !right.isGlobal && left.axis === right.axis ? "same" : "varies";
  }
  const id = [left, right].find(isCoordinate);
  if (!id) return "same";
  const other = call.args[id === left ? 1 : 0];
  if (name === "+") return sizes.isMultiple(other, position, id.size) ? { ...id, isGlobal: true } : "varies";
  return id === left && divides(id.size, runOf(name, sizes.of(other, position))) ? "same" : "varies";
}
