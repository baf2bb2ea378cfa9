/** Finds the decisions on which a whole workgroup agrees, with no regard to the order of stores. */

import {
  BUILTIN_VALUES,
  type BuiltinCall,
  type Call,
  type EntryPoint,
  type Expression,
  Has,
  type Node,
  type PointerType,
  partCount,
  Scalars,
  type StageIo,
  type Sym,
  storedType,
  type Tree,
  type TreeFunction,
} from "@nanoshade/ir";
import { isList, joined, mixed, operated, partOf, Sizes, type Spread, varies } from "./spreads.ts";

/** After this many steps the search gives up, and finds nothing. */
const MAX_STEPS = 2 ** 21;
/** It also gives up at a call that is nested this deep in statements, with those of its callers. */
const MAX_DEPTH = 256;
/** A value with more scalars than this is taken as a whole. */
const MAX_LEAVES = 64;

export const JUMPS: Readonly<Record<string, number | undefined>> = { break: 1, "break-if": 1, continue: 2, return: 4 };
export const [BREAK, CONTINUE, RETURN] = [1, 2, 4];

type Holder = Sym | typeof RETURN;

const leavesOf = (spread: Spread): number =>
  isList(spread) ? spread.reduce((sum: number, part) => sum + leavesOf(part), 0) : 1;

const bounded = (spread: Spread): Spread => (leavesOf(spread) > MAX_LEAVES ? mixed([spread]) : spread);

const isOwn = ({ type }: Node): boolean => ["function", "private"].includes((type as PointerType).space);

const isInteger = ({ type }: Node): boolean => (type.bit & Scalars.integer) !== 0;

const BY_COMPONENT = new Set("select abs sign min max clamp floor ceil round trunc fract mix step fma".split(" "));

/** Each component of the result comes from those of the operands at its place, if they have its shape or are scalars. */
function byComponent({ type, args }: Expression, operands: readonly Spread[]): Spread {
  if (type.kind !== "vector") return mixed(operands);
  const fits = ({ type: each }: Node): boolean =>
    each.kind === "scalar" || (each.kind === "vector" && each.count === type.count);
  if (!(args as readonly Node[]).every(fits)) return mixed(operands);
  return Array.from({ length: type.count }, (_, position) => mixed(operands.map((each) => partOf(each, position))));
}

const plainInputOf = (io: StageIo | undefined): Spread =>
  io?.builtin && BUILTIN_VALUES[io.builtin].uniformIn === "workgroup" ? "same" : "varies";

function inputOf(io: StageIo | undefined, { workgroupSize = [] }: EntryPoint, sizes: Sizes): Spread {
  if (!io?.builtin) return "varies";
  const extent = [0, 1, 2].map((axis) => (workgroupSize[axis] ? sizes.of(workgroupSize[axis]) : 1));
  const isGlobal = io.builtin === "global_invocation_id";
  const ids = extent.map((size, axis): Spread => (size === 1 ? "same" : { isGlobal, axis, size }));
  if (isGlobal || io.builtin === "local_invocation_id") return ids;
  if (io.builtin !== "local_invocation_index") return plainInputOf(io);
  if (extent[1] === 1 && extent[2] === 1) return ids[0];
  // The index of a workgroup with several dimensions is an axis of its own.
  const isFixed = extent.every((size) => typeof size === "number");
  return isFixed ? { isGlobal, axis: 3, size: extent[0] * extent[1] * extent[2] } : "varies";
}

/** A function, as one chain of calls runs it. */
class Frame {
  /** What each variable, `let` and parameter holds, and under `RETURN` what the function returns. */
  readonly held = new Map<unknown, Spread>();
  /** The loops that invocations leave apart. */
  readonly apart = new Set<Node>();
  readonly callees = new Map<Node, Frame>();
}

class Agreement {
  /** The decisions that only some invocations come to, or that they may take differently. */
  readonly split = new Set<Node>();
  private readonly privates = new Map<unknown, Spread>();
  private readonly sizes = new Sizes();
  private frame = new Frame();
  private readonly functions: ReadonlyMap<Sym, TreeFunction>;
  private readonly seesParts: boolean;
  private changes = 0;
  private steps = 0;
  private depth = 0;

  constructor({ functions }: Tree, seesParts: boolean) {
    this.functions = new Map(functions.map((fn) => [fn.symbol, fn]));
    this.seesParts = seesParts;
  }

  /** Tells whether it came to an end. */
  settle({ globals, overrides, functions }: Tree): boolean {
    for (const { symbol, initializer, derived } of overrides) {
      if (derived && initializer) this.sizes.define(symbol, initializer);
    }
    for (const { entryPoint, parameters, body } of functions) {
      if (entryPoint?.stage !== "compute") continue;
      this.frame = new Frame();
      this.privates.clear();
      this.steps += globals.length;
      for (const { symbol, initializer } of globals) if (initializer) this.hold(symbol, "same");
      for (const { symbol, io } of parameters) {
        this.hold(symbol, this.seesParts ? inputOf(io, entryPoint, this.sizes) : plainInputOf(io));
      }
      for (let seen = -1; seen < this.changes; ) {
        seen = this.changes;
        this.run(body, false);
        if (this.steps > MAX_STEPS) return false;
      }
    }
    return true;
  }

  private homeOf(holder: Holder): Map<unknown, Spread> {
    return typeof holder === "object" && holder.kind === "global" ? this.privates : this.frame.held;
  }

  private heldBy(holder: Holder): Spread {
    return this.homeOf(holder).get(holder) ?? "unset";
  }

  private hold(holder: Holder, spread: Spread): void {
    const known = this.heldBy(holder);
    const next = joined(known, this.seesParts ? bounded(spread) : mixed([spread]));
    if (next === known) return;
    this.homeOf(holder).set(holder, leavesOf(next) > MAX_LEAVES && varies(next) ? "varies" : next);
    this.changes++;
  }

  private write(pointer: Expression, spread: Spread, isApart: boolean): void {
    const base = pointer.args[0] as Expression | undefined;
    if (!base) this.hold(pointer.op as Sym, spread);
    else if (pointer.kind === "member") {
      const length = partCount(storedType(base.type));
      const parts = Array.from({ length }, (_, i): Spread => (i === pointer.op ? spread : "unset"));
      this.write(base, parts, isApart);
    } else {
      const indices = pointer.args.slice(1).map((index) => this.value(index as Expression, isApart));
      this.write(base, mixed([spread, ...indices]), isApart);
    }
  }

  private decide(node: Node, isApart: boolean): boolean {
    const splits = varies(this.value(node.args[0] as Expression, isApart)) || isApart;
    if (splits) this.split.add(node);
    return splits;
  }

  /** Gives the kinds of jump by which only some invocations may leave the statement. */
  private run(node: Node, isApart: boolean): number {
    this.depth++;
    const left = this.runInside(node, isApart);
    this.depth--;
    return left;
  }

  private runInside(node: Node, isApart: boolean): number {
    this.steps++;
    const given = (value: Node): Spread => {
      const spread = this.value(value as Expression, isApart);
      return isApart ? "varies" : spread;
    };
    switch (node.kind) {
      case "block":
      case "case":
        return (node.args as readonly Node[]).reduce((left, each) => left | this.run(each, isApart || left > 0), 0);
      case "if":
      case "switch": {
        const splits = this.decide(node, isApart);
        const left = node.args.slice(1).reduce((all, arm) => all | this.run(arm, splits), 0);
        return node.kind === "switch" ? left & ~BREAK : left;
      }
      case "loop": {
        const left = node.args.reduce((all, part) => all | this.run(part, isApart || this.frame.apart.has(node)), 0);
        if (left && !this.frame.apart.has(node)) {
          this.frame.apart.add(node);
          this.changes++;
        }
        return left & RETURN;
      }
      case "break-if":
        return this.decide(node, isApart) ? BREAK : 0;
      case "store": {
        const spread = given(node.args[1]);
        this.value(node.args[0], isApart);
        if (isOwn(node.args[0])) this.write(node.args[0], spread, isApart);
        return 0;
      }
      case "let":
      case "var":
      case "return":
        if (node.kind === "let") this.sizes.define(node.op, node.args[0]);
        if (node.args[0]) this.hold(node.kind === "return" ? RETURN : node.op, given(node.args[0]));
        break;
      case "evaluate":
        given(node.args[0]);
    }
    return isApart ? (JUMPS[node.kind] ?? 0) : 0;
  }

  /** For a pointer, this is what it points to. With no data race, all read the same at one place in shared memory. */
  private value(node: Expression, isApart: boolean): Spread {
    this.steps++;
    if (node.kind === "variable" && node.op.kind === "global" && !isOwn(node)) return "same";
    if (node.kind === "variable") return this.heldBy(node.op);
    if (node.kind === "value" && node.has & Has.Runtime) return this.heldBy(node.op);
    if (node.kind === "call") return this.call(node, isApart);
    if (node.kind === "logical") {
      const splits = this.decide(node, isApart);
      return mixed([this.value(node.args[1], splits), splits ? "varies" : "same"]);
    }
    const args = (node.args as readonly Expression[]).map((arg) => this.value(arg, isApart));
    switch (node.kind) {
      case "load":
        return args[0];
      case "member":
        return partOf(args[0], node.op);
      case "swizzle":
        return node.op.map((position) => partOf(args[0], position));
      case "construct": {
        if (node.type.kind === "struct") return bounded(args);
        const parts = node.args.flatMap(({ type }, i) =>
          type.kind === "vector" ? Array.from({ length: type.count }, (_, k) => partOf(args[i], k)) : [args[i]],
        );
        return node.type.kind === "vector" && parts.length > 1 ? parts : mixed(args);
      }
      case "convert":
      case "bitcast":
        return isInteger(node) && isInteger(node.args[0]) ? args[0] : byComponent(node, args);
      case "builtin":
        return this.builtin(node, args);
      default:
        return mixed(args);
    }
  }

  private builtin(call: BuiltinCall, args: readonly Spread[]): Spread {
    const { op, type } = call;
    if (op.name === "workgroupUniformLoad") return "same";
    const texture = op.name === "textureLoad" ? call.args[0].type : undefined;
    if (op.row.varies || op.row.effect || (texture?.kind === "texture" && texture.access === "read_write"))
      return "varies";
    if (op.form === "function") return BY_COMPONENT.has(op.name) ? byComponent(call, args) : mixed(args);
    if (args.length !== 2 || !isInteger(call)) return byComponent(call, args);
    if (type.kind !== "vector") return operated(call, args, 0, this.sizes);
    return Array.from({ length: type.count }, (_, position) => operated(call, args, position, this.sizes));
  }

  private call(call: Call, isApart: boolean): Spread {
    if (this.depth >= MAX_DEPTH) this.steps = Number.POSITIVE_INFINITY;
    if (this.steps > MAX_STEPS) return "varies";
    const { parameters, body } = this.functions.get(call.op) as TreeFunction;
    const args = call.args.map((arg) => this.value(arg, isApart));
    const caller = this.frame;
    const callee = caller.callees.get(call) ?? new Frame();
    caller.callees.set(call, callee);
    this.frame = callee;
    for (const [i, { symbol }] of parameters.entries()) this.hold(symbol, args[i]);
    this.run(body, isApart);
    this.frame = caller;
    for (const [i, { symbol }] of parameters.entries()) {
      if (isOwn(call.args[i])) this.write(call.args[i], callee.held.get(symbol) ?? "unset", isApart);
    }
    return callee.held.get(RETURN) ?? "unset";
  }
}

/**
 * The decisions that a whole workgroup comes to and takes alike, but that WGSL cannot see it does. WGSL takes a structure
 * or a vector to vary if any part does, and knows nothing of how an invocation's ids are made.
 */
export function hiddenAgreements(tree: Tree): Set<Node> {
  const [coarse, fine] = [new Agreement(tree, false), new Agreement(tree, true)];
  if (!coarse.settle(tree) || !fine.settle(tree)) return new Set();
  return new Set([...coarse.split].filter((decision) => !fine.split.has(decision)));
}
