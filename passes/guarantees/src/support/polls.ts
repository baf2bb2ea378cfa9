/** Tells a loop that waits for another invocation's write from one that only works its way through shared memory. */

import { type Loop, type Node, type Sym, type Tree, walk } from "@nanoshade/ir";
import type { SharedAccess } from "./accesses.ts";
import { waits } from "./barriers.ts";
import { isLocal, ValueFlow } from "./value-flow.ts";

/** Each loop is looked at anew. Once this many nodes have been, any that is in doubt is taken to wait. */
const MAX_STEPS = 2 ** 20;

const ORDERINGS = ["<", "<=", ">", ">="];

const mayContinue = (node: Node): boolean =>
  node.kind === "continue" || (node.kind !== "loop" && node.args.some(mayContinue));

/** The stores to an invocation's own variables that each trip makes. */
function steadyStores({ args: [body, continuing] }: Loop): Node[] {
  const skipping = body.args.findIndex(mayContinue);
  const statements = [...body.args.slice(0, skipping < 0 ? undefined : skipping), ...continuing.args];
  return statements.filter((each) => each.kind === "store" && isLocal(each.args[0]));
}

class PollFinder {
  private readonly accesses: ReadonlyMap<Node, SharedAccess>;
  private readonly bodies: ReadonlyMap<Sym, Node>;
  private readonly control: ValueFlow;
  private readonly data: ValueFlow;
  private steps = 0;

  constructor(tree: Tree, accesses: ReadonlyMap<Node, SharedAccess>) {
    this.accesses = accesses;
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
    // A counter's next value comes from its last, as in `i++` or `node = next[node]`.
    const counters = steadyStores(loop).filter((store) =>
      this.data.after([store], isInside).has(store.args[1] as Node),
    );
    const moving = this.data.after(counters, isInside);
    const limits = [...inside].flatMap(({ kind, op, args }): readonly Node[] =>
      kind === "builtin" && ORDERINGS.includes(op.name) && args.some((arg) => moving.has(arg)) ? args : [],
    );
    const bounding = this.data.before(limits, isInside);
    // Between its barriers, a workgroup can see to the end of the loop by itself.
    const writes = [...inside].some(waits) ? [...inside].map((node) => this.accesses.get(node)) : [];
    const written = new Set(writes.flatMap((access) => (access?.writes ? access.parts : [])));
    return suspects.find(
      (read) =>
        !read.args.some((arg) => moving.has(arg)) &&
        !bounding.has(read) &&
        !this.accesses.get(read)?.parts.some((part) => written.has(part)),
    );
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
