/** Follows the control flow of Tree and of Graph, through each chain of calls, until no spread changes. */

import { type GraphFunction, isKill } from "../../graph/graph.ts";
import type { Global, Module } from "../../module.ts";
import type { Sym } from "../../symbol.ts";
import type { Call, Expression, Node } from "../../tree/node.ts";
import type { PointerType } from "../../types/type.ts";
import { type AnyFunction, callGraphOf } from "../call-graph.ts";
import { controlFlowOf } from "../control-flow.ts";
import { blocksAfter, divergenceAt } from "./divergence.ts";
import { type Spread, varies } from "./spreads.ts";
import { type Held, isOwn, RESULT, type SpreadOptions, ValueSpreads } from "./values.ts";

/** After this many steps the search gives up, and finds nothing. */
const MAX_STEPS = 2 ** 21;
/** It also gives up at a call that is nested this deep in statements, with those of its callers. */
const MAX_DEPTH = 256;

/** The ways of leaving a statement early, as bits. */
export const Jump = { Break: 1, Continue: 2, Return: 4, Exit: 8 } as const;

export const JUMPS: Readonly<Record<string, number | undefined>> = {
  break: 1,
  "break-if": 1,
  continue: 2,
  return: 4,
  exit: 8,
};

/** A function, as one chain of calls runs it. */
class Frame {
  readonly held: Held = new Map();
  /** The loops of a Tree that invocations leave apart, or the blocks of a Graph that only some come to. */
  readonly apart = new Set<Node | number>();
  /** The blocks that invocations leave by different edges, and those that they enter so. */
  readonly forks = new Set<number>();
  readonly joins = new Set<number | undefined>();
  /** The labelled blocks that only some invocations have left so far. */
  readonly labels = new Set<Sym>();
  readonly callees = new Map<Node, Frame>();
}

export class SpreadSearch extends ValueSpreads {
  /** The decisions of a Tree that only some invocations come to, or that they may take differently. */
  readonly split = new Set<Node>();
  /** For each block that has been come to, whether that may be by only some of the invocations. */
  readonly isApartIn = new Map<GraphFunction, boolean[]>();
  private readonly module: Module<AnyFunction>;
  private frame = new Frame();
  /** Some invocations may have been ended, and the others go on without them. */
  private hasLostSome = false;
  private depth = 0;

  constructor(module: Module<AnyFunction>, options: SpreadOptions) {
    super(options);
    this.module = module;
  }

  /** Runs these functions, of which one that is no entry point may be called in any way. Tells whether it came to an end. */
  settle(roots: readonly AnyFunction[]): boolean {
    const { globals, overrides } = this.module;
    for (const { symbol, initializer, derived } of overrides) {
      if (derived && initializer) this.sizes.define(symbol, initializer);
    }
    for (const fn of roots) {
      this.entryPoint = fn.entryPoint;
      this.frame = new Frame();
      this.globals.clear();
      this.steps += globals.length;
      for (const global of globals) this.hold(global.symbol, this.atStart(global));
      for (const { symbol, io } of fn.parameters) this.hold(symbol, this.input(io, symbol.type));
      for (let seen = -1; seen < this.changes; ) {
        seen = this.changes;
        this.hasLostSome = false;
        this.body(fn, !fn.entryPoint);
        if (this.steps > MAX_STEPS) return false;
      }
    }
    return true;
  }

  protected get held(): Held {
    return this.frame.held;
  }

  protected decide(node: Node, isApart: boolean): boolean {
    const splits = varies(this.value(node.args[0] as Expression, isApart)) || isApart;
    if (splits) this.split.add(node);
    return splits;
  }

  protected call(call: Call, isApart: boolean): Spread {
    if (this.depth >= MAX_DEPTH) this.steps = Number.POSITIVE_INFINITY;
    if (this.steps > MAX_STEPS) return "varies";
    const fn = callGraphOf(this.module).functionOf(call.op);
    const args = call.args.map((arg) => this.value(arg, isApart));
    const caller = this.frame;
    const callee = caller.callees.get(call) ?? new Frame();
    caller.callees.set(call, callee);
    this.frame = callee;
    for (const [i, { symbol }] of fn.parameters.entries()) this.hold(symbol, args[i]);
    this.body(fn, isApart);
    this.frame = caller;
    for (const [i, { symbol }] of fn.parameters.entries()) {
      if (isOwn(call.args[i])) this.write(call.args[i], callee.held.get(symbol) ?? "unset", isApart);
    }
    return callee.held.get(RESULT) ?? "unset";
  }

  protected override note(node: Node, isApart: boolean): void {
    super.note(node, isApart || this.hasLostSome);
  }

  private atStart({ symbol, initializer, io }: Global): Spread {
    const { space, element } = symbol.type as PointerType;
    if (space === "input") return this.input(io, element);
    // Others may write to such memory with no barrier between, and no race.
    if (symbol.sharing?.volatile || symbol.sharing?.coherent) return this.options.isTrusting ? "same" : "varies";
    if (space !== "private" && space !== "output") return "same";
    if (!this.entryPoint) return "varies";
    return initializer || !this.options.isTrusting ? "same" : "unset";
  }

  private body(fn: AnyFunction, isApart: boolean): void {
    this.depth++;
    if ("body" in fn) this.runInside(fn.body, isApart);
    else for (const block of controlFlowOf(fn).order) this.block(fn, block, isApart);
    this.depth--;
  }

  /** What invocations have that were not all there to be given it. */
  private given(value: Expression, isApart: boolean): Spread {
    const spread = this.value(value, isApart);
    return isApart ? "varies" : spread;
  }

  private define(symbol: Sym, value: Expression, spread: Spread, isApart: boolean): void {
    this.hold(symbol, spread);
    // What is stored through a pointer is stored in what it was made from.
    if (isOwn(value)) this.write(value, this.heldBy(symbol), isApart);
  }

  /** Gives the kinds of jump by which only some invocations may leave the statement. */
  private run(node: Node, isApart: boolean): number {
    this.depth++;
    const left = this.runInside(node, isApart);
    this.depth--;
    return left;
  }

  private runInside(node: Node, isApart: boolean): number {
    this.note(node, isApart);
    switch (node.kind) {
      case "block":
      case "case":
        return (node.args as readonly Node[]).reduce((left, each) => left | this.run(each, isApart || left > 0), 0);
      case "if":
      case "extended":
      case "switch": {
        const splits = this.decide(node, isApart);
        const left = node.args.slice(1).reduce((all, arm) => all | this.run(arm, splits), 0);
        return node.kind === "switch" ? left & ~Jump.Break : left;
      }
      case "loop": {
        const left = node.args.reduce((all, part) => all | this.run(part, isApart || this.frame.apart.has(node)), 0);
        if (left || this.hasLostSome) this.setApart([node]);
        return left & (Jump.Return | Jump.Exit);
      }
      case "labelled": {
        const left = this.run(node.args[0], isApart);
        this.frame.labels.delete(node.op);
        return this.frame.labels.size > 0 ? left : left & ~Jump.Exit;
      }
      case "exit":
        if (isApart) this.frame.labels.add(node.op);
        break;
      case "break-if":
        return this.decide(node, isApart) ? Jump.Break : 0;
      case "discard":
        this.hasLostSome ||= isApart && node.op !== undefined;
        break;
      case "store": {
        const spread = this.given(node.args[1], isApart);
        this.value(node.args[0], isApart);
        if (isOwn(node.args[0])) this.write(node.args[0], spread, isApart);
        break;
      }
      case "let":
        this.sizes.define(node.op, node.args[0]);
        this.define(node.op, node.args[0], this.value(node.args[0], isApart), isApart);
        break;
      case "var":
        if (node.args[0]) this.hold(node.op, this.given(node.args[0], isApart));
        else if (!this.options.isTrusting) this.hold(node.op, "same");
        break;
      case "return":
        if (node.args[0]) this.hold(RESULT, this.given(node.args[0], isApart));
        break;
      case "evaluate":
        this.value(node.args[0], isApart);
    }
    return isApart ? (JUMPS[node.kind] ?? 0) : 0;
  }

  private setApart(places: Iterable<Node | number>): void {
    const { apart } = this.frame;
    const { size } = apart;
    for (const place of places) apart.add(place);
    this.changes += apart.size - size;
  }

  private block(fn: GraphFunction, block: number, isCallApart: boolean): void {
    const { frame } = this;
    const { phis, instructions, exit } = fn.blocks[block];
    const isApart = isCallApart || frame.apart.has(block);
    const known = this.isApartIn.get(fn) ?? [];
    this.isApartIn.set(fn, known);
    known[block] ||= isApart || this.hasLostSome;
    this.steps++;
    for (const { symbol, incoming } of phis) {
      const isMixed = isApart || frame.joins.has(block);
      for (const { from, value } of incoming) {
        if (!controlFlowOf(fn).isReached[from]) continue;
        const spread = this.value(value, isApart);
        this.define(symbol, value, isMixed ? "varies" : spread, isApart);
      }
    }
    for (const instruction of instructions) this.runInside(instruction, isApart);
    this.hasLostSome ||= isApart && isKill(exit);
    const spread = exit.value ? this.value(exit.value, isApart) : "same";
    if (exit.kind === "return") this.hold(RESULT, isApart ? "varies" : spread);
    // Those who go round a loop do so without those who have been ended.
    if (this.hasLostSome && exit.targets.some((target) => target <= block)) {
      this.steps += fn.blocks.length;
      this.setApart(blocksAfter(fn, block));
    }
    if (this.steps > MAX_STEPS) return;
    if (isCallApart || frame.forks.has(block) || !varies(spread) || new Set(exit.targets).size < 2) return;
    const { apart, join } = divergenceAt(fn, block);
    this.steps += apart.size;
    frame.forks.add(block);
    frame.joins.add(join);
    this.setApart(apart);
    this.changes++;
  }
}
