/** Tells a loop that waits for another invocation's write from one that only works its way through shared memory. */

import { type Loop, type Node, type Sym, type Tree, type TreeFunction, walk } from "@nanoshade/ir";
import type { SharedAccess } from "./accesses.ts";
import { waits } from "./barriers.ts";
import { keepingStores } from "./keeps.ts";
import type { Part } from "./parts.ts";
import { compares, isUnsteady, type Progress, progressOf } from "./progress.ts";
import { isSum, stallingSums } from "./stalls.ts";
import { isLocal, type Reached, ValueFlow } from "./value-flow.ts";

/** Each loop is looked at anew. Once this many nodes have been, any that is in doubt is taken to wait. */
const MAX_STEPS = 2 ** 20;

const SCALINGS = ["*", "/", "<<", ">>"];

/** A counter that goes through one of these can come to rest. */
const clamps = ({ kind, op }: Node): boolean => kind === "builtin" && ["min", "max", "clamp"].includes(op.name);

/** A counter that goes through one of these need never reach a value that it is compared with. */
const caps = (node: Node): boolean => clamps(node) || (node.kind === "builtin" && ["&", "%"].includes(node.op.name));

const mayContinue = (node: Node): boolean =>
  node.kind === "continue" || (node.kind !== "loop" && node.args.some(mayContinue));

/** The operations by which these statements step a counter, if each way through them does so. */
function stepsIn(statements: readonly Node[], steppersOf: (store: Node) => Node[]): Node[] {
  const skipping = statements.findIndex(mayContinue);
  return statements.slice(0, skipping < 0 ? undefined : skipping).flatMap((statement) => {
    if (statement.kind === "store") return isLocal(statement.args[0]) ? steppersOf(statement) : [];
    const arms = statement.kind === "if" ? statement.args.slice(1).map(({ args }) => stepsIn(args, steppersOf)) : [];
    return arms.every(({ length }) => length > 0) ? arms.flat() : [];
  });
}

const scales = ({ kind, op, args }: Node): boolean =>
  kind === "builtin" && SCALINGS.includes(op.name) && args.some((arg) => arg.kind === "constant");

/** The decisions below a node that end its loop on one side, so that every trip that goes on took the other. */
function exitsIn(node: Node): Node[] {
  if (node.kind === "loop" || node.kind === "switch" || node.type.kind !== "void") return [];
  const ends = ({ args }: Node): boolean => ["break", "return"].includes(args.at(-1)?.kind ?? "");
  const isExit = node.kind === "break-if" || (node.kind === "if" && node.args.slice(1).some(ends));
  return [...(isExit ? [node] : []), ...(node.args as readonly Node[]).flatMap(exitsIn)];
}

const partsWritten = (accesses: readonly (SharedAccess | undefined)[]): Set<Part> =>
  new Set(accesses.flatMap((access) => (access?.writes ? access.parts : [])));

class PollFinder {
  private readonly written: ReadonlySet<Part>;
  private readonly accesses: ReadonlyMap<Node, SharedAccess>;
  private readonly functions: ReadonlyMap<Sym, TreeFunction>;
  private readonly control: ValueFlow;
  private readonly data: ValueFlow;
  /** For each loop, the statements of its block since the loop before it. */
  private readonly leads = new Map<Node, readonly Node[]>();
  private readonly progress = new Map<Loop, Progress>();
  private steps = 0;
  private readonly spend = (steps: number): boolean => {
    this.steps += steps;
    return this.steps < MAX_STEPS;
  };

  constructor(tree: Tree, accesses: ReadonlyMap<Node, SharedAccess>) {
    this.accesses = accesses;
    this.written = partsWritten([...accesses.values()]);
    this.functions = new Map(tree.functions.map((fn) => [fn.symbol, fn]));
    this.control = new ValueFlow(tree, true);
    this.data = new ValueFlow(tree);
    for (const { kind, args } of this.data.nodes) {
      let first = 0;
      for (const [i, statement] of kind === "block" ? args.entries() : []) {
        if (statement.kind !== "loop") continue;
        this.leads.set(statement, args.slice(first, i));
        first = i + 1;
      }
    }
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
    const stalling = stallingSums(inside, suspects, this.data);
    const keeping = keepingStores(loop, this.functions, this.spend);
    // A counter's next value comes from its last, as in `i++` or `node = next[node]`.
    const advances = (node: Node): boolean => isInside(node) && !stalling.has(node);
    const computed = [...inside].filter(
      ({ kind, args }) => kind === "builtin" || (kind === "load" && !isLocal(args[0])),
    );
    const isWritten = (read: Node): boolean => !!this.accesses.get(read)?.parts.some((part) => this.written.has(part));
    // What another invocation writes can hold back any step that it has a say in, other than by ending the loop.
    const exits = new Set([loop, ...loop.args.flatMap(exitsIn)]);
    const swayed = this.control.after(suspects.filter(isWritten), (node) => isInside(node) && !exits.has(node));
    // A value that is only copied out and back, as for an `inout` parameter, has not been stepped.
    const steppersOf = (store: Node): Node[] => {
      if (keeping.has(store)) return [];
      const after = this.data.after([store], advances);
      if (!after.has(store.args[1])) return [];
      const before = this.data.before([store], advances);
      this.steps += computed.length;
      const cycle = computed.filter((node) => after.has(node) && before.has(node));
      return !cycle.some((node) => swayed.has(node)) || this.isScaled(store, cycle, advances) ? cycle : [];
    };
    const steppers = loop.args.flatMap(({ args }) => stepsIn(args, steppersOf));
    // A clamped index ends up at one place, and one that wraps comes back. That matters unless a count ends the loop.
    const isChanging = suspects.some(isWritten);
    const { tests, bounds, goesOneWay, mayRestart } = this.progressOf(loop);
    const hasCount = bounds.some(({ isSure }) => isSure || !isChanging);
    const returns = isChanging ? caps : clamps;
    const moving = hasCount ? this.data.after(steppers, isInside) : this.beyond(steppers, returns, isInside);
    // An index that is halved or doubled comes to rest, unless the loop tests it. Any other must keep its direction.
    const stepped = this.data.after(steppers, (node) => isInside(node) && !this.accesses.has(node));
    const isTested = tests.some((test) => stepped.has(test));
    const scaled = this.data.after(steppers.filter(scales), isInside);
    const movesOn = (read: Node): boolean =>
      hasCount ||
      !isWritten(read) ||
      (read.args.some((arg) => scaled.has(arg)) ? isTested && !mayRestart(read) : goesOneWay(read));
    const fixed = suspects.filter((read) => !read.args.some((arg) => moving.has(arg)) || !movesOn(read));
    // What gathers the watched value, as in `seen |= flag`, need never come to an end by itself.
    const gathering = this.data.after(fixed, isInside);
    // A stride from memory that this shader never changes is as good as a constant.
    const adding = this.data.after(fixed.filter(isWritten), isInside);
    const counters = steppers.filter((node) => !(isSum(node) ? adding : gathering).has(node));
    const counting = this.beyond(counters, caps, isInside);
    const harmless = hasCount ? this.limitsAndKeys(loop, inside, fixed, moving) : undefined;
    // Between its barriers, a workgroup can see to the end of the loop by itself.
    const writtenHere = partsWritten([...inside].some(waits) ? [...inside].map((node) => this.accesses.get(node)) : []);
    // A loop that ends by its own count gains nothing from memory that this shader never changes.
    const stepping = new Set(counters);
    const watched = this.data.after(fixed, (node) => isInside(node) && !stepping.has(node));
    const counts = (node: Node): boolean =>
      compares(node) && deciding.has(node) && counting.has(node) && !watched.has(node);
    const isCounted = bounds.length > 0 || [...inside].some(counts);
    return fixed.find((read) => {
      const { parts } = this.accesses.get(read) as SharedAccess;
      if (harmless?.has(read)) return false;
      return parts.some((part) => !writtenHere.has(part) && (!isCounted || this.written.has(part)));
    });
  }

  private progressOf(loop: Loop): Progress {
    const known = this.progress.get(loop);
    if (known) return known;
    const changed = partsWritten(
      (this.spend(1) ? [...this.nodesRunBy(loop)] : []).map((node) => this.accesses.get(node)),
    );
    const varies = (node: Node): boolean =>
      isUnsteady(node) || !!this.accesses.get(node)?.parts.some((part) => changed.has(part));
    const { functions, spend } = this;
    const progress = progressOf(loop, { functions, spend, varies, before: this.leads.get(loop) ?? [] });
    this.progress.set(loop, progress);
    return progress;
  }

  /** The reads that have a say in a loop's end only as a limit, its own or an inner loop's, or as the key of a search. */
  private limitsAndKeys(loop: Loop, inside: ReadonlySet<Node>, reads: readonly Node[], moving: Reached): Set<Node> {
    const nodes = [...inside];
    const isInside = (node: Node): boolean => inside.has(node);
    const scans = nodes.filter(
      (node) => (node.kind === "load" || this.accesses.has(node)) && node.args.some((arg) => moving.has(arg)),
    );
    const scanned = this.data.after(scans, isInside);
    const comparisons = new Set([
      ...nodes
        .flatMap((node) => (node.kind === "loop" ? this.progressOf(node).bounds : []))
        .map(({ comparison }) => comparison),
      ...nodes.filter((node) => compares(node) && scanned.has(node)),
    ]);
    const deciding = this.control.before([loop], (node) => isInside(node) && !comparisons.has(node));
    return new Set(reads.filter((read) => !deciding.has(read)));
  }

  /** All that these steps go into, if neither they nor the way there has an operation that `stops` accepts. */
  private beyond(steps: readonly Node[], stops: (node: Node) => boolean, enters: (node: Node) => boolean): Reached {
    const stopped = this.data.after(steps.filter(stops), enters);
    const free = steps.filter((node) => !stopped.has(node));
    return this.data.after(free, (node) => enters(node) && !stops(node));
  }

  /** Whether a counter's own last value is halved or doubled, as in a binary search or a heap, whatever is read. */
  private isScaled(store: Node, cycle: readonly Node[], advances: (node: Node) => boolean): boolean {
    const bypasses = (node: Node): boolean => advances(node) && !this.accesses.has(node);
    const after = this.data.after([store], bypasses);
    const before = this.data.before([store], bypasses);
    return cycle.some((node) => scales(node) && after.has(node) && before.has(node));
  }

  private nodesRunBy(loop: Loop): Set<Node> {
    const nodes = new Set<Node>();
    const roots = new Set<Node>([loop]);
    for (const root of roots) {
      walk(root, (node) => {
        nodes.add(node);
        if (node.kind === "call") roots.add((this.functions.get(node.op) as TreeFunction).body);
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
