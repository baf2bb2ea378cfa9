import { check } from "../build/misuse.ts";
import type { Graph, GraphFunction } from "../graph/graph.ts";
import { isKill } from "../graph/graph.ts";
import { jumpsOnlyForward } from "../graph/loops.ts";
import type { Sym } from "../symbol.ts";
import { Has, ORDERED, ownFeatures } from "../tree/features.ts";
import type { Expression, Node } from "../tree/node.ts";
import { rootOf, walkWhere } from "../tree/walk.ts";
import { walkFunction } from "./call-graph.ts";
import { computedOnce } from "./computed-once.ts";

/** What running some code may do, beside giving a value. */
export const Effect = {
  /** It reads memory that can change. */
  Reads: 1,
  /** It writes memory, or orders accesses to it. */
  Writes: 2,
  Discards: 4,
  /** Invocations must reach it together: it has a barrier, a derivative or a subgroup operation. */
  Collective: 8,
  /** It has a loop, and so may never end. */
  Loops: 16,
} as const;

function isLocal(pointer: Expression): boolean {
  const root = rootOf(pointer);
  return root.kind === "variable" && root.op.kind !== "global";
}

/** Finer than `Has` bits, which take any call to do everything. */
export class Effects {
  private readonly ofFunctions = new Map<Sym, number>();

  constructor(graph: Graph) {
    check(graph?.language === "graph", "effectsOf needs a whole Graph");
    for (const fn of graph.functions) this.ofFunctions.set(fn.symbol, this.summarize(fn));
  }

  /** The `Effect` bits of calling a function. What it does to its own variables does not count. */
  ofFunction(symbol: Sym): number {
    return this.ofFunctions.get(symbol) as number;
  }

  /** The `Effect` bits of an instruction or an expression. */
  of(node: Node): number {
    let effects = 0;
    walkWhere(node, ORDERED, (each) => {
      effects |= this.own(each);
    });
    return effects;
  }

  private own(node: Node): number {
    if (node.kind === "call") return this.ofFunction(node.op);
    if (node.kind === "discard") return Effect.Discards;
    const has = ownFeatures(node);
    const memory = (has & Has.Read ? Effect.Reads : 0) | (has & Has.Effect ? Effect.Writes : 0);
    return has & Has.Collective ? memory | Effect.Collective : memory;
  }

  private summarize(fn: GraphFunction): number {
    let effects = jumpsOnlyForward(fn.blocks) ? 0 : Effect.Loops;
    if (fn.blocks.some(({ exit }) => isKill(exit))) effects |= Effect.Discards;
    walkFunction(fn, ORDERED, (node) => {
      const isPrivate = (node.kind === "load" || node.kind === "store") && isLocal(node.args[0]);
      if (!isPrivate) effects |= this.own(node);
    });
    return effects;
  }
}

/** What each function and instruction of a Graph may do. */
export const effectsOf = /* @__PURE__ */ computedOnce((graph: Graph) => new Effects(graph));
