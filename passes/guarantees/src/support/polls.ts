/** Tells a loop that waits for another invocation's write from one that only works its way through shared memory. */

import { type Loop, type Node, type Sym, type Tree, walk } from "@nanoshade/ir";
import type { SharedAccess } from "./accesses.ts";
import { waits } from "./barriers.ts";
import type { Part } from "./parts.ts";
import { isLocal, ValueFlow } from "./value-flow.ts";

/** Each loop is looked at anew. Once this many nodes have been, any that is in doubt is taken to wait. */
const MAX_STEPS = 2 ** 20;

const COMPARISONS = ["<", "<=", ">", ">=", "==", "!="];

const mayContinue = (node: Node): boolean =>
  node.kind === "continue" || (node.kind !== "loop" && node.args.some(mayContinue));

/** The stores among these statements that step a counter, if each way through them makes one. */
function stepsIn(statements: readonly Node[], isStep: (store: Node) => boolean): Node[] {
  const skipping = statements.findIndex(mayContinue);
  return statements.slice(0, skipping < 0 ? undefined : skipping).flatMap((statement) => {
    if (statement.kind === "store") return isLocal(statement.args[0]) && isStep(statement) ? [statement] : [];
    const arms = statement.kind === "if" ? statement.args.slice(1).map(({ args }) => stepsIn(args, isStep)) : [];
    return arms.every(({ length }) => length > 0) ? arms.flat() : [];
  });
}

const partsWritten = (accesses: readonly (SharedAccess | undefined)[]): Set<Part> =>
  new Set(accesses.flatMap((access) => (access?.writes ? access.parts : [])));

class PollFinder {
  private readonly written: ReadonlySet<Part>;
  private readonly accesses: ReadonlyMap<Node, SharedAccess>;
  private readonly bodies: ReadonlyMap<Sym, Node>;
  private readonly control: ValueFlow;
  private readonly data: ValueFlow;
  private steps = 0;

  constructor(tree: Tree, accesses: ReadonlyMap<Node, SharedAccess>) {
    this.accesses = accesses;
    this.written = partsWritten([...accesses.values()]);
    this.bodies = new Map(tree.functions.map(({ symbol, body }) => [symbol, body]));
    this.control = new ValueFlow(tree, true);
    this.data = new ValueFlow(tree);
  }

  find(reads: ReadonlySet<Node>): Node | undefined {
    const affected = this.control.after(reads);
    for (const loop of this.control.nodes) {
      if (loop.kind !== "loop" || !affected.has(loop)) continue;
      const poll = this.steps > MAX_STEPS ? [...reads][0] : this.pollIn(loop, reads);
      if (poll) return poll;
    }
    return undefined;
  }

  private pollIn(loop: Loop, reads: ReadonlySet<Node>): Node | undefined {
    const inside = this.nodesRunBy(loop);
    const isInside = (node: Node): boolean => this.steps++ < MAX_STEPS && inside.has(node);
    const deciding = this.control.before([loop], (node) => inside.has(node));
    const suspects = [...inside].filter((node) => reads.has(node) && deciding.has(node));
    if (suspects.length === 0) return undefined;
    // A counter's next value comes from its last, as in `i++` or `node = next[node]`. A selection may keep the last.
    const advances = (node: Node): boolean => isInside(node) && !(node.kind === "builtin" && node.op.name === "select");
    const isStep = (store: Node): boolean => this.data.after([store], advances).has(store.args[1] as Node);
    const counters = loop.args.flatMap(({ args }) => stepsIn(args, isStep));
    const moving = this.data.after(counters, isInside);
    const limits = [...inside].flatMap(({ kind, op, args }): readonly Node[] =>
      kind === "builtin" && COMPARISONS.includes(op.name) && args.some((arg) => moving.has(arg)) ? args : [],
    );
    const bounding = this.data.before(limits, isInside);
    // Between its barriers, a workgroup can see to the end of the loop by itself.
    const writtenHere = partsWritten([...inside].some(waits) ? [...inside].map((node) => this.accesses.get(node)) : []);
    // A loop that ends by its own count gains nothing from memory that this shader never changes.
    const isCounted = counters.some((counter) => deciding.has(counter));
    return suspects.find((read) => {
      const { parts } = this.accesses.get(read) as SharedAccess;
      if (read.args.some((arg) => moving.has(arg)) || bounding.has(read)) return false;
      return parts.some((part) => !writtenHere.has(part) && (!isCounted || this.written.has(part)));
    });
  }

  private nodesRunBy(loop: Loop): Set<Node> {
    const nodes = new Set<Node>();
    const roots = new Set<Node>([loop]);
    for (const root of roots) {
      walk(root, (node) => {
        nodes.add(node);
        if (node.kind === "call") roots.add(this.bodies.get(node.op) as Node);
      });
    }
    this.steps += nodes.size;
    return nodes;
  }
}

/** The first of these reads that a loop repeats at one place, and by which it decides when to end. */
export const firstPoll = (
  tree: Tree,
  accesses: ReadonlyMap<Node, SharedAccess>,
  reads: ReadonlySet<Node>,
): Node | undefined => (reads.size > 0 ? new PollFinder(tree, accesses).find(reads) : undefined);
