/** Follows plain copies through one trip of a loop, in order and into callees. */

import { type Call, Has, type Loop, type Node, type Sym, type TreeFunction } from "@nanoshade/ir";
import { isLocal } from "./value-flow.ts";

/** The variables whose value from the start of the trip something may hold. */
type Origins = ReadonlySet<unknown>;

const NONE: Origins = new Set();
const MAX_DEPTH = 256;

const union = (a: Origins, b: Origins): Origins => (a === b || b.size === 0 ? a : new Set([...a, ...b]));

/** The variable that a pointer is to, if it is to all of one of the invocation's own. */
const wholeOf = (pointer: Node): unknown => (isLocal(pointer) && pointer.args.length === 0 ? pointer.op : undefined);

class Trip {
  /** What each store of a whole variable may copy. */
  readonly copied = new Map<Node, Origins>();
  /** The variables that a store may give their own value back. */
  readonly kept = new Set<unknown>();
  /** The stores of a selection that keeps on one side only, by what decides it and then by that side. */
  readonly sides = new Map<unknown, [Node[], Node[]]>();
  private held = new Map<unknown, Origins>();
  private result: Origins = NONE;
  /** Whether the callee at hand may have returned, so that a store in it may not happen. */
  private mayBeOver = false;
  private readonly functions: ReadonlyMap<Sym, TreeFunction>;
  private readonly spend: (steps: number) => boolean;

  constructor(functions: Trip["functions"], spend: Trip["spend"]) {
    this.functions = functions;
    this.spend = spend;
  }

  follow(node: Node, depth: number, isInCallee: boolean): Origins {
    if (!this.spend(depth > MAX_DEPTH ? Number.POSITIVE_INFINITY : 1)) return NONE;
    const inner = (arg: Node): Origins => this.follow(arg, depth + 1, isInCallee);
    if (node.kind === "if" || node.kind === "switch") {
      inner(node.args[0]);
      this.either(node.args.slice(1).map((arm) => () => inner(arm)));
      return NONE;
    }
    if (node.kind === "loop") {
      this.either([() => NONE, () => node.args.map(inner)]);
      return NONE;
    }
    if (node.kind === "store") {
      this.store(node, inner);
      return NONE;
    }
    const args = (node.args as readonly Node[]).map(inner);
    if (node.kind === "let" || node.kind === "var") this.held.set(node.op, args[0] ?? NONE);
    else if (node.kind === "return" && isInCallee) {
      this.result = union(this.result, args[0] ?? NONE);
      this.mayBeOver = true;
    } else if (node.kind === "call") return this.call(node, args, depth);
    else if (node.kind === "load") return args[0];
    else if (node.kind === "value" || wholeOf(node)) return this.heldBy(node.op);
    return node.kind === "builtin" && node.op.name === "select" ? union(args[0], args[1]) : NONE;
  }

  private heldBy(holder: unknown, held = this.held): Origins {
    return held.get(holder) ?? new Set([holder]);
  }

  private set(variable: unknown, origins: Origins): void {
    this.held.set(variable, this.mayBeOver ? union(origins, this.heldBy(variable)) : origins);
  }

  private store(store: Node, inner: (arg: Node) => Origins): void {
    const [pointer, value] = store.args as readonly Node[];
    const origins = inner(value);
    const variable = wholeOf(pointer);
    if (!variable) {
      // A part has changed, so the whole is no longer what it was.
      let root = pointer;
      while (root.args.length > 0) root = root.args[0] as Node;
      if (wholeOf(root)) this.set(root.op, NONE);
      return;
    }
    this.copied.set(store, origins);
    if (origins.has(variable)) this.kept.add(variable);
    if (origins.has(variable) && value.kind === "builtin" && !(value.has & Has.Call)) {
      const keeps = [0, 1].map((side) => inner(value.args[side]).has(variable));
      const test =
        value.args[2].kind === "load"
          ? wholeOf(value.args[2].args[0])
          : value.args[2].kind === "value" && value.args[2].op;
      if (test && keeps[0] !== keeps[1]) {
        const sides = this.sides.get(test) ?? [[], []];
        sides[keeps[0] ? 0 : 1].push(store);
        this.sides.set(test, sides);
      }
    }
    this.set(variable, origins);
  }

  private either(ways: readonly (() => unknown)[]): void {
    const before = this.held;
    const ends = ways.map((way) => {
      this.held = this.spend(before.size) ? new Map(before) : before;
      way();
      return this.held;
    });
    const holders = new Set(ends.flatMap((end) => (this.spend(end.size) ? [...end.keys()] : [])));
    if (!this.spend(holders.size * ends.length)) return;
    this.held = new Map([...holders].map((each) => [each, ends.map((end) => this.heldBy(each, end)).reduce(union)]));
  }

  private call({ op, args }: Call, given: readonly Origins[], depth: number): Origins {
    const { parameters, body } = this.functions.get(op) as TreeFunction;
    const { result, mayBeOver } = this;
    for (const [i, { symbol }] of parameters.entries()) this.held.set(symbol, given[i]);
    this.result = NONE;
    this.follow(body, depth + 1, true);
    const returned = this.result;
    this.result = result;
    this.mayBeOver = mayBeOver;
    for (const [i, { symbol }] of parameters.entries()) if (wholeOf(args[i])) this.set(args[i].op, this.heldBy(symbol));
    return returned;
  }
}

/**
 * The stores that may give a variable the value that it began the trip with, as `i = ready ? i + 1 : i` does. Where two
 * selections by one test keep on opposite sides, as in a binary search, one of them always moves, so neither counts.
 */
export function keepingStores(loop: Loop, functions: Trip["functions"], spend: Trip["spend"]): Set<Node> {
  const trip = new Trip(functions, spend);
  for (const part of loop.args) trip.follow(part, 0, false);
  // The value may come back through a temporary, whose store is then no step either.
  const keeps = ([, origins]: [Node, Origins]): boolean => [...origins].some((each) => trip.kept.has(each));
  const keeping = new Set([...trip.copied].filter(keeps).map(([store]) => store));
  for (const sides of trip.sides.values()) {
    if (sides.every(({ length }) => length > 0)) for (const store of sides.flat()) keeping.delete(store);
  }
  return keeping;
}
