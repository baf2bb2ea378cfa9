/** What is known about the integers of one function, from how they are computed and from the branches above them. */
import {
  type BuiltinCall,
  controlFlowOf,
  definitionsOf,
  dominatorsOf,
  type Expression,
  type GraphFunction,
  i32,
  type Phi,
  type Sym,
  type Type,
  u32,
} from "@nanoshade/ir";
import { hasOnlyAtoms, sameAtom } from "./values.ts";

export type Range = readonly [low: number, high: number];

export const isInteger = (type: Type): boolean => type === i32 || type === u32;

const SIGNED: Range = [-(2 ** 31), 2 ** 31 - 1];
const UNSIGNED: Range = [0, 2 ** 32 - 1];

const fullRange = (type: Type): Range => (type === i32 ? SIGNED : UNSIGNED);

/** A result that may wrap around could be anything. */
function fitted(type: Type, range: Range | undefined): Range {
  const full = fullRange(type);
  return range && range[0] >= full[0] && range[1] <= full[1] ? range : full;
}

/** In `block`, and in all that it dominates, `lesser + gap <= greater`. */
interface Bound {
  readonly block: number;
  readonly lesser: Expression;
  readonly greater: Expression;
  readonly gap: number;
}

/** Only the nearest bounds on a value are looked at, which keeps the analysis linear. */
const MAX_BOUNDS = 8;
const MAX_CONDITION_DEPTH = 4;

function rangeOfCall({ op }: BuiltinCall, [a, b, c]: readonly Range[]): Range | undefined {
  if (!b) return undefined;
  const isNatural = a[0] >= 0 && b[0] >= 0;
  switch (op.name) {
    case "+":
      return [a[0] + b[0], a[1] + b[1]];
    case "-":
      return [a[0] - b[1], a[1] - b[0]];
    case "*": {
      const corners = [a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]];
      return [Math.min(...corners), Math.max(...corners)];
    }
    case "/":
      return isNatural && b[0] > 0 ? [Math.floor(a[0] / b[1]), Math.floor(a[1] / b[0])] : undefined;
    case "%":
      return isNatural && b[0] > 0 ? [0, Math.min(a[1], b[1] - 1)] : undefined;
    case "&":
      return isNatural ? [0, Math.min(a[1], b[1])] : a[0] >= 0 ? [0, a[1]] : b[0] >= 0 ? [0, b[1]] : undefined;
    case "|":
    case "^":
      return isNatural ? [0, 2 ** (32 - Math.clz32(Math.max(a[1], b[1]))) - 1] : undefined;
    case ">>":
      return isNatural ? [0, b[1] < 32 ? a[1] >>> b[0] : a[1]] : undefined;
    case "<<":
      return isNatural && b[1] < 32 ? [a[0] * 2 ** b[0], a[1] * 2 ** b[1]] : undefined;
    case "min":
      return [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
    case "max":
      return [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
    case "clamp":
      return [Math.min(Math.max(a[0], b[0]), c[0]), Math.min(Math.max(a[1], b[1]), c[1])];
    case "select":
      return [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
    default:
      return undefined;
  }
}

/** Values must be defined in the order of their blocks. One that has not been may be anything. */
export class Ranges {
  private readonly fn: GraphFunction;
  private readonly ranges = new Map<unknown, Range>();
  private readonly bounds = new Map<unknown, Bound[]>();

  constructor(fn: GraphFunction) {
    this.fn = fn;
    controlFlowOf(fn).predecessors.forEach((sources, block) => {
      const exit = sources.length === 1 ? fn.blocks[sources[0]].exit : undefined;
      if (exit?.kind !== "branch" || exit.targets[0] === exit.targets[1]) return;
      this.assume(exit.value as Expression, exit.targets[0] === block, block, 0);
    });
  }

  /** The range of an integer where it is used. */
  at(value: Expression, block: number): Range {
    let [low, high] = this.anywhere(value);
    for (const { lesser, greater, gap } of this.boundsOn(value, block)) {
      if (lesser.op === value.op) high = Math.min(high, this.anywhere(greater)[1] - gap);
      else low = Math.max(low, this.anywhere(lesser)[0] + gap);
    }
    // The bounds can contradict each other in code that never runs.
    return low <= high ? [low, high] : this.anywhere(value);
  }

  /** Whether `a + gap <= b` is sure to hold in a block. */
  isOrdered(a: Expression, b: Expression, gap: number, block: number): boolean {
    if (this.at(a, block)[1] + gap <= this.at(b, block)[0]) return true;
    return this.boundsOn(a, block).some(
      (bound) => bound.gap >= gap && sameAtom(bound.greater, b) && sameAtom(bound.lesser, a),
    );
  }

  define(symbol: Sym, value: Expression, block: number): void {
    if (!isInteger(symbol.type) || !hasOnlyAtoms(value) || !value.args[0] || !isInteger(value.args[0].type)) return;
    const operands = value.args.map((arg) => this.at(arg, block));
    const isCast = value.kind === "convert" || value.kind === "bitcast";
    const range = value.kind === "builtin" ? rangeOfCall(value, operands) : isCast ? operands[0] : undefined;
    if (range) this.limit(symbol, range);
  }

  limit(symbol: Sym, range: Range): void {
    this.ranges.set(symbol, fitted(symbol.type, range));
  }

  /** A counter that cannot wrap around stays on one side of where it started. */
  definePhi({ symbol, incoming }: Phi): void {
    if (!isInteger(symbol.type)) return;
    let [low, high] = [Infinity, -Infinity];
    for (const { from, value } of incoming) {
      if (value.op === symbol) continue;
      const step = this.stepOf(symbol, value);
      const [least, greatest] = step ?? this.at(value, from);
      low = Math.min(low, least);
      high = Math.max(high, greatest);
    }
    if (low <= high) this.limit(symbol, [low, high]);
  }

  /** For `counter + c`, the one end of its range that it may move. The other is left empty. */
  private stepOf(counter: Sym, value: Expression): Range | undefined {
    const definition = value.kind === "value" ? definitionsOf(this.fn).get(value.op) : undefined;
    const next = this.definitionOf(value);
    if (!definition || next.kind !== "builtin" || next.args.length !== 2) return undefined;
    const [operand, amount] = next.args;
    const sign = next.op.name === "+" ? 1 : next.op.name === "-" ? -1 : 0;
    if (sign === 0 || operand.op !== counter || amount.kind !== "constant") return undefined;
    const step = sign * (amount.op.value as number);
    const [low, high] = this.at(operand, definition.block);
    return step > 0 ? [Infinity, high + step] : [low + step, -Infinity];
  }

  private definitionOf(value: Expression): Expression {
    const by = value.kind === "value" ? definitionsOf(this.fn).get(value.op)?.by : undefined;
    return by && "args" in by && hasOnlyAtoms(by.args[0]) ? by.args[0] : value;
  }

  private anywhere(value: Expression): Range {
    if (value.kind === "constant") return [value.op.value as number, value.op.value as number];
    return this.ranges.get(value.op) ?? fullRange(value.type);
  }

  private boundsOn(value: Expression, block: number): readonly Bound[] {
    const bounds = this.bounds.get(value.op);
    if (!bounds) return [];
    // They are listed by block, and only an earlier block can dominate this one.
    let [start, end] = [0, bounds.length];
    while (start < end) {
      const middle = (start + end) >> 1;
      if (bounds[middle].block <= block) start = middle + 1;
      else end = middle;
    }
    const dominators = dominatorsOf(this.fn);
    return bounds.slice(Math.max(0, end - MAX_BOUNDS), end).filter((bound) => dominators.dominates(bound.block, block));
  }

  private assume(condition: Expression, holds: boolean, block: number, depth: number): void {
    const test = this.definitionOf(condition);
    if (test.kind !== "builtin" || !hasOnlyAtoms(test) || depth > MAX_CONDITION_DEPTH) return;
    const { name } = test.op;
    const { comparison } = test.op.row;
    const [a, b] = test.args;
    if (name === "!") this.assume(a, !holds, block, depth + 1);
    else if (name === (holds ? "&" : "|")) for (const part of test.args) this.assume(part, holds, block, depth + 1);
    else if (comparison?.lesser !== undefined && isInteger(a.type) && !sameAtom(a, b)) {
      const [lesser, greater] = (comparison.lesser === 0) === holds ? [a, b] : [b, a];
      const bound = { block, lesser, greater, gap: comparison.orEqual === holds ? 0 : 1 };
      for (const { kind, op } of test.args)
        if (kind === "value" && !this.bounds.get(op)?.push(bound)) this.bounds.set(op, [bound]);
    }
  }
}
