import { type Node, Semantics, type Tree } from "@nanoshade/ir";
import { memoryOf, type SharedAccess, sharedAccessesOf } from "./accesses.ts";
import { isDeviceWide, orderingAt, waits } from "./barriers.ts";
import { isScalar, type Part } from "./parts.ts";
import { Timeline } from "./timeline.ts";
import { ValueFlow } from "./value-flow.ts";

const RELEASES = Semantics.Release | Semantics.AcquireRelease;
const ACQUIRES = Semantics.Acquire | Semantics.AcquireRelease;

/** Sets of parts, as bits. */
class PartSets {
  private readonly bits = new Map<Part, bigint>();
  private readonly byMemory = new Map<number, bigint>();

  constructor(accesses: Iterable<SharedAccess>) {
    for (const { parts } of accesses) {
      for (const part of parts.filter((each) => !this.bits.has(each))) {
        const [bit, memory] = [1n << BigInt(this.bits.size % MAX_PARTS), memoryOf(part.variable)];
        this.bits.set(part, bit);
        this.byMemory.set(memory, this.inMemory(memory) | bit);
      }
    }
  }

  of({ parts }: SharedAccess): bigint {
    return parts.reduce((set, part) => set | (this.bits.get(part) as bigint), 0n);
  }

  inMemory(semantics: number): bigint {
    let set = 0n;
    for (const [memory, bits] of this.byMemory) if (semantics & memory) set |= bits;
    return set;
  }
}

/** Past this many, parts share bits. That can only refuse more, and it keeps the analysis linear. */
const MAX_PARTS = 256;

/**
 * Looks for a message from one invocation to another: a write, a release and a signal on the one side, and on the
 * other a look at the signal, and a read.
 */
export class Messages {
  private readonly accesses: ReadonlyMap<Node, SharedAccess>;
  private readonly sets: PartSets;
  private readonly timeline: Timeline;
  /** What decides a branch or an address. A signal that decides neither tells its reader nothing. */
  private readonly steering: ReadonlySet<unknown>;
  private readonly written = new Map<Node, bigint>();

  constructor(tree: Tree) {
    const flow = new ValueFlow(tree);
    this.accesses = sharedAccessesOf(tree, flow.parts);
    this.sets = new PartSets(this.accesses.values());
    const addresses = [...this.accesses.values()].flatMap(({ node, reads }): Node[] =>
      reads ? node.args.slice(0, 2) : [],
    );
    this.steering = flow.before([...flow.conditions, ...addresses]);
    this.timeline = new Timeline(tree, (node) => this.accesses.has(node) || orderingAt(node) !== undefined);
    const inWorkgroup = this.sets.inMemory(Semantics.Workgroup);
    this.visit(
      (node, bits) => (waits(node) ? bits & ~inWorkgroup : bits) | this.touched(node, "writes"),
      (node, bits) => this.written.set(node, bits),
    );
  }

  /** The first signal that follows a release by a chosen node, with a reader that may rely on it. */
  sentBy(isChosen: (node: Node) => boolean): Node | undefined {
    const isAtomic = (node: Node): boolean => !!this.accesses.get(node)?.isAtomic;
    const isFarAtomic = (node: Node): boolean => isAtomic(node) && (this.touched(node) & this.farMemory) !== 0n;
    const released = (node: Node): bigint =>
      isChosen(node) ? (this.written.get(node) as bigint) & this.ordered(node, RELEASES) : 0n;
    const far = (node: Node): bigint => released(node) & this.reach(node);
    return (
      // The reader of a release to the whole device may be another shader.
      this.signal(far, true, isFarAtomic, -1n) ??
      this.signal(
        released,
        true,
        (node) => this.isSignal(node),
        this.readAfter((node) => this.isSignal(node), true),
      ) ??
      this.signal(far, false, isFarAtomic, this.readAfter(isFarAtomic, false))
    );
  }

  /** The first read that follows a look at an atomic and an acquire from the whole device, whose writer may be anywhere. */
  receivedBy(isChosen: (node: Node) => boolean): Node | undefined {
    const looks = (node: Node): boolean => !!this.accesses.get(node)?.isAtomic && this.looks(node);
    const hasLooked = new Set<Node>();
    this.visit(
      (node, bits) => (looks(node) ? 1n : bits),
      (node, bits) => (bits || looks(node)) && hasLooked.add(node),
    );
    const acquired = (node: Node): bigint =>
      isChosen(node) && hasLooked.has(node) ? this.ordered(node, ACQUIRES) & this.reach(node) : 0n;
    const reads = (node: Node): bigint => (this.accesses.get(node)?.isAtomic ? 0n : this.touched(node, "reads"));
    return this.first(
      (node, bits) => (waits(node) ? 0n : bits | acquired(node)),
      (node, bits) => (bits & reads(node)) !== 0n,
    );
  }

  private get farMemory(): bigint {
    return this.sets.inMemory(Semantics.Storage | Semantics.Texture);
  }

  /** The parts that a node can order beyond its workgroup. */
  private reach(node: Node): bigint {
    return isDeviceWide(node) ? this.farMemory : 0n;
  }

  private ordered(node: Node, side: number): bigint {
    const { semantics = 0 } = orderingAt(node) ?? {};
    return semantics & side ? this.sets.inMemory(semantics) : 0n;
  }

  private touched(node: Node, way?: "reads" | "writes"): bigint {
    const access = this.accesses.get(node);
    return access && (!way || access[way]) ? this.sets.of(access) : 0n;
  }

  /** People also signal through plain memory that is coherent or volatile. */
  private isSignal(node: Node): boolean {
    const access = this.accesses.get(node);
    return (
      !!access &&
      (access.isAtomic || access.parts.some(({ variable: { sharing } }) => sharing?.coherent || sharing?.volatile))
    );
  }

  private looks(node: Node): boolean {
    return !!this.accesses.get(node)?.reads && this.steering.has(node);
  }

  /** The parts that may be read after a look at a signal. */
  private readAfter(isSignal: (node: Node) => boolean, endsAtBarrier: boolean): bigint {
    let read = 0n;
    this.visit(
      (node, bits) => (endsAtBarrier && waits(node) ? 0n : isSignal(node) && this.looks(node) ? 1n : bits),
      (node, bits) => {
        if (bits) read |= this.touched(node, "reads");
      },
    );
    return read;
  }

  /** The first signal after a release of one of the `wanted` parts. A scalar is no message of its own. */
  private signal(
    released: (node: Node) => bigint,
    endsAtBarrier: boolean,
    isSignal: (node: Node) => boolean,
    wanted: bigint,
  ): Node | undefined {
    return this.first(
      (node, bits) => (endsAtBarrier && waits(node) ? 0n : bits | released(node)),
      (node, bits) => {
        const access = this.accesses.get(node);
        if (!access?.writes || !isSignal(node)) return false;
        const own = access.parts.every(isScalar) ? this.sets.of(access) : 0n;
        return ((bits | released(node)) & wanted & ~own) !== 0n;
      },
    );
  }

  private visit(transfer: (node: Node, bits: bigint) => bigint, visit: (node: Node, arriving: bigint) => void): void {
    const at = this.timeline.spread(transfer);
    for (const moment of this.timeline.moments) if (moment.node) visit(moment.node, at(moment));
  }

  private first(
    transfer: (node: Node, bits: bigint) => bigint,
    test: (node: Node, arriving: bigint) => boolean,
  ): Node | undefined {
    const at = this.timeline.spread(transfer);
    return this.timeline.moments.find((moment) => moment.node && test(moment.node, at(moment)))?.node;
  }
}
