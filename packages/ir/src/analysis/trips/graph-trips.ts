import type { GraphFunction, Phi } from "../../graph/graph.ts";
import type { Expression } from "../../tree/node.ts";
import { controlFlowOf } from "../control-flow.ts";
import { dominatorsOf } from "../dominators.ts";
import { loopsOf, type NaturalLoop } from "../loops.ts";
import type { LoopTest, Trip } from "./solve.ts";
import { type CounterTerm, choiceTerm, type Term } from "./terms.ts";
import { joinStates, type State, Tracer, variableSetBy } from "./tracer.ts";

class GraphTracer extends Tracer {
  private readonly fn: GraphFunction;
  /** For each block that has been run, the state at its end and the term of its exit's value. */
  private readonly ends: State[] = [];
  private readonly conditions: Term[] = [];
  private readonly members = new Map<NaturalLoop, Set<number>>();
  private readonly starts = new Map<NaturalLoop, Map<CounterTerm, Term>>();

  constructor(fn: GraphFunction) {
    super(fn);
    this.fn = fn;
    const { all, around } = loopsOf(fn);
    for (const loop of all) this.members.set(loop, new Set());
    for (const [block, innermost] of around.entries()) {
      for (let loop = innermost; loop; loop = loop.parent) this.members.get(loop)?.add(block);
    }
    for (const block of controlFlowOf(fn).order) this.block(block);
  }

  tripOf(loop: NaturalLoop): Trip {
    const { fn } = this;
    const { header, latches } = loop;
    const members = this.members.get(loop) as Set<number>;
    const atEnd = this.stateFrom(latches, undefined);
    const nextOf = ({ symbol }: CounterTerm): Term => {
      const phi = fn.blocks[header].phis.find((each) => each.symbol === symbol);
      return phi ? this.termFrom(phi, latches, undefined) : atEnd.get(symbol);
    };
    const starts = [...(this.starts.get(loop) ?? [])];
    const counters = new Map(starts.map(([counter, start]) => [counter, { start, next: nextOf(counter) }]));
    const tests: LoopTest[] = [];
    let hasOtherExits = false;
    for (const block of members) {
      const { kind, targets } = fn.blocks[block].exit;
      const leaving = targets.findIndex((target) => !members.has(target));
      if (leaving < 0) continue;
      const isOnEveryTrip =
        loopsOf(fn).around[block] === loop && latches.every((latch) => dominatorsOf(fn).dominates(block, latch));
      if (kind === "branch" && isOnEveryTrip)
        tests.push({ condition: this.conditions[block], leavesIf: leaving === 0 });
      else hasOtherExits = true;
    }
    return { counters, tests, hasOtherExits };
  }

  private block(block: number): void {
    const { fn } = this;
    const { phis, instructions, exit } = fn.blocks[block];
    // The ways back to the head of a loop have not been run yet.
    const sources = controlFlowOf(fn).predecessors[block].filter((from) => this.ends[from]);
    const [ordered, condition] = this.choiceBefore(block, sources);
    const state = this.stateFrom(ordered, condition);
    const loop = loopsOf(fn).around[block];
    if (loop?.header === block) {
      const inside = [...(this.members.get(loop) ?? [])].flatMap((member) => fn.blocks[member].instructions);
      const starts = this.enterLoop(new Set(inside.flatMap((each) => variableSetBy(each) ?? [])), state);
      for (const phi of phis)
        starts.set({ kind: "counter", symbol: phi.symbol, height: 1 }, this.termFrom(phi, ordered, condition));
      for (const counter of starts.keys()) if (counter.symbol.kind === "let") this.values.set(counter.symbol, counter);
      this.starts.set(loop, starts);
    } else for (const phi of phis) this.values.set(phi.symbol, this.termFrom(phi, ordered, condition));
    for (const instruction of instructions) this.run(instruction, state);
    this.conditions[block] = exit.value && this.term(exit.value, state);
    this.ends[block] = state;
  }

  /** If one branch tells which of two blocks another is entered from: those two, the true one first, and its condition. */
  private choiceBefore(block: number, sources: readonly number[]): [readonly number[], Term] {
    const { fn } = this;
    const dominators = dominatorsOf(fn);
    const head = dominators.parent[block];
    const { kind, targets } = fn.blocks[head].exit;
    if (sources.length !== 2 || kind !== "branch" || targets[0] === targets[1]) return [sources, undefined];
    const isBehind = (from: number, target: number): boolean =>
      target === block
        ? from === head
        : controlFlowOf(fn).predecessors[target].length === 1 && dominators.dominates(target, from);
    const fits = ([yes, no]: readonly number[]): boolean => isBehind(yes, targets[0]) && isBehind(no, targets[1]);
    const ordered = [sources, sources.toReversed()].find(fits);
    return ordered ? [ordered, this.conditions[head]] : [sources, undefined];
  }

  private stateFrom([first, ...rest]: readonly number[], condition: Term): State {
    const start: State | undefined = new Map(this.ends[first]);
    return rest.reduce((state, from) => joinStates(condition, state, this.ends[from]) as State, start);
  }

  private termFrom({ incoming }: Phi, sources: readonly number[], condition: Term): Term {
    const values = new Map(incoming.map(({ from, value }) => [from, value]));
    const terms = sources.map((from) => this.term(values.get(from) as Expression, this.ends[from]));
    return terms.reduce((yes, no) => choiceTerm(condition, yes, no));
  }
}

/** What a trip does, for each loop of a function. */
export function graphTrips(fn: GraphFunction): ReadonlyMap<unknown, Trip | undefined> {
  const { all } = loopsOf(fn);
  if (all.length === 0) return new Map();
  const tracer = new GraphTracer(fn);
  return new Map(all.map((loop) => [loop, tracer.tripOf(loop)]));
}
