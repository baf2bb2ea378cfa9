import type { Node, Sym, Tree } from "@nanoshade/ir";

/** A point in an invocation's run: one of the chosen nodes, or a place where paths meet. */
class Moment {
  readonly node: Node | undefined;
  readonly next: Moment[] = [];

  constructor(node?: Node) {
    this.node = node;
  }
}

/** Where the jumps go from the statement at hand. */
interface Targets {
  readonly return: Moment;
  readonly break?: Moment;
  readonly continue?: Moment;
}

/** The most chosen nodes that a function may have, to be followed anew at each call. */
const MAX_REPEATED = 8;

/** The orders in which an invocation may come to some chosen nodes. A function goes back to each of its calls. */
export class Timeline {
  private readonly moments: Moment[] = [];
  private readonly isChosen: (node: Node) => boolean;
  /** The start and the end of each function that reaches a chosen node. The others are passed over. */
  private readonly functions = new Map<Sym, readonly [Moment, Moment]>();
  /** The nodes of each short function with no branch, such as a wrapper of barriers. It goes back only to its caller. */
  private readonly straight = new Map<Sym, readonly Node[]>();
  private readonly entries: Moment[] = [];
  private chosenSoFar = 0;

  constructor({ functions }: Tree, isChosen: (node: Node) => boolean) {
    this.isChosen = isChosen;
    for (const { symbol, body, entryPoint } of functions) {
      const [start, end, before] = [this.moment(), this.moment(), this.chosenSoFar];
      if (entryPoint) this.entries.push(start);
      const first = this.moments.length;
      this.follow(body, start, { return: end }).next.push(end);
      const nodes = this.moments.slice(first).map(({ node }) => node);
      if (nodes.length <= MAX_REPEATED && nodes.every(Boolean)) this.straight.set(symbol, nodes as Node[]);
      else if (this.chosenSoFar > before) this.functions.set(symbol, [start, end]);
    }
  }

  /**
   * For each chosen node, in order, the bits that some path brings to it. An entry point starts with `initial`, and
   * `transfer` gives those that leave a node.
   */
  spread(transfer: (node: Node, bits: bigint) => bigint, initial = 0n): Map<Node, bigint> {
    const arriving = new Map(this.entries.map((entry) => [entry, initial]));
    const at = (moment: Moment): bigint => arriving.get(moment) ?? 0n;
    const pending = new Set(this.moments);
    for (const moment of pending) {
      pending.delete(moment);
      const leaving = moment.node ? transfer(moment.node, at(moment)) : at(moment);
      for (const next of moment.next) {
        if ((leaving & ~at(next)) === 0n) continue;
        arriving.set(next, at(next) | leaving);
        pending.add(next);
      }
    }
    const byNode = new Map<Node, bigint>();
    for (const moment of this.moments)
      if (moment.node) byNode.set(moment.node, (byNode.get(moment.node) ?? 0n) | at(moment));
    return byNode;
  }

  private moment(node?: Node, ...after: Moment[]): Moment {
    const moment = new Moment(node);
    this.moments.push(moment);
    for (const previous of after) previous.next.push(moment);
    return moment;
  }

  /** Gives the moment at which the node is over. After a jump, that is one to which nothing leads. */
  private follow(node: Node, start: Moment, targets: Targets): Moment {
    switch (node.kind) {
      case "if":
      case "logical":
      case "switch": {
        const [condition, ...arms] = node.args;
        const decided = this.follow(condition, start, targets);
        const end = node.kind === "logical" ? this.moment(undefined, decided) : this.moment();
        const inner = node.kind === "switch" ? { ...targets, break: end } : targets;
        for (const arm of arms) this.follow(arm, decided, inner).next.push(end);
        return end;
      }
      case "loop": {
        const [head, continuing, end] = [this.moment(undefined, start), this.moment(), this.moment()];
        const inner = { ...targets, break: end, continue: continuing };
        this.follow(node.args[0], head, inner).next.push(continuing);
        this.follow(node.args[1], continuing, inner).next.push(head);
        return end;
      }
    }
    let now = start;
    for (const arg of node.args) now = this.follow(arg, now, targets);
    return this.act(node, now, targets);
  }

  private act(node: Node, now: Moment, targets: Targets): Moment {
    const { kind } = node;
    if (kind === "break" || kind === "continue" || kind === "return" || kind === "break-if") {
      now.next.push(targets[kind === "break-if" ? "break" : kind] as Moment);
      return kind === "break-if" ? now : this.moment();
    }
    const nodes = kind === "call" ? this.straight.get(node.op) : undefined;
    if (nodes) return nodes.reduce((last, each) => this.act(each, last, targets), now);
    const callee = kind === "call" ? this.functions.get(node.op) : undefined;
    if (!callee && !this.isChosen(node)) return now;
    this.chosenSoFar++;
    if (!callee) return this.moment(node, now);
    now.next.push(callee[0]);
    return this.moment(undefined, callee[1]);
  }
}
