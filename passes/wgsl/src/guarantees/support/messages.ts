import { isWiderThan, type Node, Semantics, type Sym, type Tree } from "@nanoshade/ir";
import { isCoherent, memoryOf, type SharedAccess, sharedAccessesOf } from "./accesses.ts";
import { isDeviceWide, isFence, orderingAt, waits } from "./barriers.ts";
import { MAX_PARTS, PartSets } from "./part-sets.ts";
import { isScalar } from "./parts.ts";
import { Timeline } from "./timeline.ts";
import { type Reached, ValueFlow } from "./value-flow.ts";

const RELEASES = Semantics.Release | Semantics.AcquireRelease;
const ACQUIRES = Semantics.Acquire | Semantics.AcquireRelease;

/** What an invocation has done with signals: read one, let one steer it, or read one and then acquired. */
const [SEEN, STEERED, ACQUIRED] = [1n, 2n, 4n];

/** A set of parts stands for writes to them. Shifted by this much, it stands for reads. */
const READ_SHIFT = BigInt(MAX_PARTS);

const eitherWay = (parts: bigint): bigint => parts | (parts << READ_SHIFT);

type Test = (node: Node) => boolean;

/**
 * Looks for a message from one invocation to another: an access, a release and a signal on the one side, and on the
 * other a look at the signal, and an access that conflicts with the first.
 */
export class Messages {
  private readonly accesses: ReadonlyMap<Node, SharedAccess>;
  private readonly sets: PartSets;
  private readonly timeline: Timeline;
  /** What decides a branch, a selection or the address of a read. */
  private readonly steering: Reached;
  private readonly observed: Reached;
  /** For each node, the accesses that may have come before it. */
  private readonly earlier: ReadonlyMap<Node, bigint>;
  /** The parts in buffers and textures. */
  private readonly far: bigint;
  /** Those of them that a fence can order for others, and those that other workgroups see with no fence. */
  private readonly nonPrivate: bigint;
  private readonly coherent: bigint;

  constructor(tree: Tree) {
    const flow = new ValueFlow(tree);
    this.accesses = sharedAccessesOf(tree, flow.parts);
    this.sets = new PartSets(this.accesses.values());
    this.far = this.sets.inMemory(Semantics.Storage | Semantics.Texture);
    const farWhere = (test: (variable: Sym) => boolean): bigint =>
      this.far & this.sets.where(({ variable }) => test(variable));
    this.nonPrivate = farWhere((variable) => isCoherent(variable) || !!variable.sharing?.nonPrivate);
    this.coherent = farWhere(
      ({ sharing }) => !!sharing?.volatile || isWiderThan(sharing?.coherent ?? "invocation", "workgroup"),
    );
    const choices = flow.nodes.flatMap((node): Node[] => {
      if (this.accesses.get(node)?.reads) return node.args.slice(0, 2);
      return node.kind === "builtin" && node.op.name === "select" ? [node.args[2]] : [];
    });
    this.steering = flow.before([...flow.conditions, ...choices]);
    this.observed = flow.observed();
    this.timeline = new Timeline(tree, (node) => this.accesses.has(node) || orderingAt(node) !== undefined);
    const outlastsBarrier = ~eitherWay(this.sets.inMemory(Semantics.Workgroup));
    const done = (node: Node): bigint => this.touched(node, "writes") | (this.touched(node, "reads") << READ_SHIFT);
    this.earlier = this.timeline.spread((node, bits) => (waits(node) ? bits & outlastsBarrier : bits | done(node)));
  }

  /** The first signal that follows a release by a chosen node, with a reader that may rely on it. */
  sentBy(isChosen: Test): Node | undefined {
    const isSignal: Test = (node) => this.isSignal(node);
    const { isFarAtomic } = this;
    const releasing =
      (reach: (node: Node) => bigint) =>
      (node: Node): bigint =>
        isChosen(node)
          ? (this.earlier.get(node) as bigint) & eitherWay(this.ordered(node, RELEASES) & reach(node))
          : 0n;
    const toAnyShader = releasing((node) => this.sharedWithAnyShader(node));
    const toAnyInvocation = releasing(() => -1n);
    const toAnyWorkgroup = releasing((node) => (isDeviceWide(node) ? this.far : 0n));
    // A look that a barrier keeps apart from a signal in workgroup memory has no need of the release.
    const phaseAt = this.phases();
    const sending = this.signals(toAnyInvocation, true, isSignal, -1n).reduce((all, node) => all | phaseAt(node), 0n);
    const maySeeSignal: Test = (node) =>
      isSignal(node) && (!this.isInWorkgroup(node) || (sending && phaseAt(node) & sending) !== 0n);
    return (
      this.signals(toAnyShader, true, isFarAtomic, this.far)[0] ??
      this.signals(toAnyShader, false, this.raisesFlag, this.nonPrivate)[0] ??
      this.signals(toAnyInvocation, true, isSignal, this.awaited(maySeeSignal, true))[0] ??
      this.signals(toAnyWorkgroup, false, isFarAtomic, this.awaited(isFarAtomic, false))[0]
    );
  }

  /** The first signal that follows a write to coherent memory, which a reader may rely on with no fence at all. */
  sentUnfenced(): Node | undefined {
    const isPlain: Test = (node) => !this.isAtomic(node);
    const written = [...this.accesses.keys()]
      .filter(isPlain)
      .reduce((set, node) => set | this.touched(node, "writes"), 0n);
    // WGSL's own barriers make their memory coherent in SPIR-V, and that asks for nothing more.
    // Unlike those of GLSL and HLSL, they leave workgroup memory out.
    const forBarriers = [...this.earlier.keys()]
      .filter(
        (node) => waits(node) && !isDeviceWide(node) && !((orderingAt(node)?.semantics ?? 0) & Semantics.Workgroup),
      )
      .reduce((set, node) => set | this.ordered(node, RELEASES), 0n);
    const carriers = this.coherent & written & ~forBarriers;
    const released = (node: Node): bigint => (this.earlier.get(node) as bigint) & carriers;
    return this.signals(released, false, this.isFarAtomic, this.awaited(this.isFarAtomic, false, isPlain))[0];
  }

  /** The first read that follows a look at a signal and an acquire from the whole device, whose writer may be anywhere. */
  receivedBy(isChosen: Test): Node | undefined {
    const looks: Test = (node) =>
      this.isSignal(node) && (this.touched(node, "reads") & this.far) !== 0n && this.steering.has(node);
    return (
      this.readAfter(looks, isChosen, true) ??
      this.readAfter((node) => looks(node) && this.peeks(node), isChosen, false)
    );
  }

  private readAfter(looks: Test, isChosen: Test, endsAtBarrier: boolean): Node | undefined {
    const hasLooked = this.timeline.spread((node, bits) => (looks(node) ? STEERED : bits));
    const acquired = (node: Node): bigint =>
      isChosen(node) && (hasLooked.get(node) || looks(node))
        ? this.ordered(node, ACQUIRES) & this.sharedWithAnyShader(node) & (endsAtBarrier ? -1n : this.nonPrivate)
        : 0n;
    return [...this.timeline.spread((node, bits) => (endsAtBarrier && waits(node) ? 0n : bits | acquired(node)))].find(
      ([node, bits]) => !this.isAtomic(node) && bits & this.touched(node, "reads"),
    )?.[0];
  }

  /** For a node, the barriers that may be the last one passed, with a bit for having passed none. */
  private phases(): (node: Node) => bigint {
    const bits = new Map<Node, bigint>();
    const bitOf = (barrier: Node): bigint =>
      bits.get(barrier) ?? (bits.set(barrier, 2n << BigInt(bits.size % MAX_PARTS)).get(barrier) as bigint);
    let phases: ReadonlyMap<Node, bigint> | undefined;
    return (node) => {
      phases ??= this.timeline.spread((each, last) => (waits(each) ? bitOf(each) : last), 1n);
      return phases.get(node) || -1n;
    };
  }

  /** The parts that a node orders for another shader. A fence promises nothing of those that are private. */
  private sharedWithAnyShader(node: Node): bigint {
    if (!isDeviceWide(node)) return 0n;
    return isFence(node) ? this.nonPrivate : this.far;
  }

  private ordered(node: Node, side: number): bigint {
    const { semantics = 0 } = orderingAt(node) ?? {};
    return semantics & side ? this.sets.inMemory(semantics) : 0n;
  }

  private touched(node: Node, way?: "reads" | "writes"): bigint {
    const access = this.accesses.get(node);
    return access && (!way || access[way]) ? this.sets.of(access.parts) : 0n;
  }

  private isAtomic(node: Node): boolean {
    return !!this.accesses.get(node)?.isAtomic;
  }

  private readonly isFarAtomic: Test = (node) => this.isAtomic(node) && (this.touched(node) & this.far) !== 0n;

  /** An atomic that only sets a word adds up no results, so it may announce what its whole workgroup wrote. */
  private readonly raisesFlag: Test = (node) =>
    node.kind === "builtin" &&
    this.isFarAtomic(node) &&
    (node.op.name === "atomicStore" || (node.op.name === "atomicExchange" && !this.observed.has(node)));

  /** An atomic that neither takes a number nor brings a value may look at a flag for its whole workgroup. */
  private peeks(node: Node): boolean {
    if (node.kind !== "builtin" || !this.isFarAtomic(node)) return false;
    const counts = node.op.name === "atomicAdd" || node.op.name === "atomicSub";
    return node.args.slice(1).every(({ kind, op }) => kind === "constant" && (!counts || op.value === 0));
  }

  private isInWorkgroup(node: Node): boolean {
    return !!this.accesses.get(node)?.parts.some(({ variable }) => memoryOf(variable) === Semantics.Workgroup);
  }

  /** People also signal through plain memory that is coherent, as workgroup memory always is. */
  private isSignal(node: Node): boolean {
    const parts = this.accesses.get(node)?.parts ?? [];
    return this.isAtomic(node) || this.isInWorkgroup(node) || parts.some(({ variable }) => isCoherent(variable));
  }

  /**
   * The accesses that an invocation may count on being over, once it has looked at a signal. Many leave the acquire out
   * before a read. Without either an acquire or a read, it is only taking a number.
   */
  private awaited(isSignal: Test, endsAtBarrier: boolean, counts: Test = () => true): bigint {
    const look = (node: Node): bigint => {
      if (!isSignal(node) || !this.accesses.get(node)?.reads) return 0n;
      return this.steering.has(node) ? SEEN | STEERED : this.observed.has(node) ? SEEN : 0n;
    };
    const states = this.timeline.spread((node, before) => {
      if (waits(node)) return endsAtBarrier ? 0n : before;
      const state = before | look(node);
      return state && this.ordered(node, ACQUIRES) ? state | ACQUIRED : state;
    });
    let awaited = 0n;
    for (const [node, state] of states) {
      if (!counts(node)) continue;
      if (state & (STEERED | ACQUIRED)) awaited |= this.touched(node, "reads");
      if (state & STEERED && state & ACQUIRED && !this.isAtomic(node))
        awaited |= eitherWay(this.touched(node, "writes"));
    }
    return awaited;
  }

  /** The signals after a release of one of the `wanted` accesses. */
  private signals(released: (node: Node) => bigint, endsAtBarrier: boolean, isSignal: Test, wanted: bigint): Node[] {
    const sends = ([node, bits]: [Node, bigint]): boolean => {
      const access = this.accesses.get(node);
      if (!access?.writes || !isSignal(node)) return false;
      // A scalar is no message of its own, and neither is a workgroup's scratch array.
      const isOnlySignal = access.parts.every(isScalar) || (!access.isAtomic && this.isInWorkgroup(node));
      return ((bits | released(node)) & wanted & ~(isOnlySignal ? eitherWay(this.touched(node)) : 0n)) !== 0n;
    };
    return [...this.timeline.spread((node, bits) => (endsAtBarrier && waits(node) ? 0n : bits | released(node)))]
      .filter(sends)
      .map(([node]) => node);
  }
}
