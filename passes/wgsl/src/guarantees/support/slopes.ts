/** Tells how much a value changes from one trip of a loop to the next. */

import { type Node, Scalars } from "@nanoshade/ir";
import { areSame, nameOf, numberOf, partAt, type Start, type Term } from "./terms.ts";
import { heldBy, type State } from "./trips.ts";

export const isInteger = ({ type }: Node): boolean => type.kind === "scalar" && !(type.bit & Scalars.float);

/** A slope that is not exact may cancel one that goes the other way. */
const sum = (a: number, b: number): number => (a * b < 0 && !Number.isFinite(a + b) ? Number.NaN : a + b);

/** A finite slope is exact. An infinity gives only the likely direction, and NaN nothing. */
export class Slopes {
  private readonly end: State;
  private readonly varies: (node: Node) => boolean;
  private readonly taken: ReadonlyMap<Term, boolean>;
  /** A test that is not among those taken, and on which a slope that was asked for depends. */
  open: Term | undefined;

  /** `taken` has the outcome to suppose for some tests. */
  constructor(end: State, varies: Slopes["varies"], taken: Slopes["taken"] = new Map()) {
    this.taken = taken;
    this.end = end;
    this.varies = varies;
  }

  isSteady(value: Term): boolean {
    if (value.kind === "start") return areSame(this.next(value), value);
    if (value.kind === "unknown" || (value.kind === "node" && this.varies(value.op))) return false;
    return value.args.every((arg) => this.isSteady(arg));
  }

  of(value: Term): number {
    if (this.isSteady(value)) return 0;
    if (value.kind === "start") return this.gain(this.next(value), value);
    if (value.kind !== "node") return Number.NaN;
    const slopes = value.args.map((arg) => this.of(arg));
    if (slopes.every((slope) => slope === 0)) return this.varies(value.op) ? Number.NaN : 0;
    const [a, b] = slopes;
    const name = nameOf(value);
    const exact = (slope: number): number => (isInteger(value.op) ? slope : slope * Infinity);
    if (name === "+" || name === "-") return exact(name === "+" ? sum(a, b) : b === undefined ? -a : sum(a, -b));
    if (name === "bitcast" || name === "convert") return exact(a);
    if (value.args.some((arg) => (numberOf(arg) ?? 1) <= 0)) return Number.NaN;
    return name === "*" || name === "<<"
      ? sum(a, b) * Infinity
      : name === "/" || name === ">>"
        ? sum(a, -b) * Infinity
        : NaN;
  }

  /** Whether a trip can set a counter in this term to a value that owes nothing to any counter. */
  restarts(value: Term): boolean {
    if (value.kind !== "start") return value.args.some((arg) => this.restarts(arg));
    const isFresh = (next: Term): boolean =>
      next.kind === "choice" ? next.args.slice(1).some(isFresh) : this.isSteady(next);
    return !this.isSteady(value) && isFresh(this.next(value));
  }

  private next({ op }: Start): Term {
    return partAt(heldBy(this.end, op.holder), op.path);
  }

  /** How much more a value is than the counter that it is computed from. */
  private gain(value: Term, counter: Start): number {
    if (areSame(value, counter)) return 0;
    if (value.kind === "choice") {
      const [test, ...arms] = value.args;
      const side = this.taken.get(test);
      if (side !== undefined) return this.gain(arms[side ? 0 : 1], counter);
      const [yes, no] = arms.map((arm) => this.gain(arm, counter));
      if (yes !== no && test.kind !== "unknown") this.open ??= test;
      return yes === no ? yes : yes * no > 0 ? yes * Infinity : Number.NaN;
    }
    if (value.kind !== "node") return Number.NaN;
    const name = nameOf(value);
    if (name === "bitcast") return isInteger(value.op) ? this.gain(value.args[0], counter) : Number.NaN;
    const commutes = (name === "+" || name === "*") && this.isSteady(value.args[0]);
    const [from, by] = commutes ? value.args.toReversed() : value.args;
    if (!by || !this.isSteady(by)) return Number.NaN;
    const given = numberOf(by) ?? Infinity;
    // An unsigned counter goes down by adding a large number.
    const amount = isInteger(value.op) && given < Infinity ? given | 0 : given * Infinity;
    const factor = given > 1 ? Infinity : given > 0 && given < 1 ? -Infinity : Number.NaN;
    const shift = amount * Infinity;
    const gains: Record<string, number> = {
      "+": amount,
      "-": -amount,
      "*": factor,
      "/": -factor,
      "<<": shift,
      ">>": -shift,
    };
    return sum(this.gain(from, counter), gains[name] ?? Number.NaN);
  }
}
