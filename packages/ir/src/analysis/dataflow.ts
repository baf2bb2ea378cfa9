import { requireKnownValue } from "@nanoshade/pipeline";
import type { GraphFunction } from "../graph/graph.ts";
import { controlFlowOf } from "./control-flow.ts";

/** The functions must be monotone, and must not change the states that they are given. */
export interface DataflowProblem<State> {
  readonly direction: "forward" | "backward";
  /** The state on entering the function, or going backward, on leaving it. */
  readonly boundary: State;
  /** The state of a block that nothing has reached yet. Joining it to another gives that other. */
  readonly initial: State;
  join(a: State, b: State): State;
  equal(a: State, b: State): boolean;
  /** The state on the far side of a block, from the one on the near side. */
  transfer(state: State, block: number): State;
  /** What an edge does to the state that crosses it. `from` is the block that jumps, in either direction. */
  alongEdge?(state: State, from: number, to: number): State;
}

/** The state before each block's first instruction and after its exit, whichever the direction. */
export interface DataflowSolution<State> {
  readonly atStart: readonly State[];
  readonly atEnd: readonly State[];
}

/** Finds the least fixed point. Blocks that cannot be reached keep the initial state. */
export function solveDataflow<State>(fn: GraphFunction, problem: DataflowProblem<State>): DataflowSolution<State> {
  requireKnownValue(problem.direction, ["forward", "backward"], "direction");
  const { predecessors, order, isReached } = controlFlowOf(fn);
  const successors = fn.blocks.map(({ exit }) => exit.targets);
  const isForward = problem.direction === "forward";
  const [sources, sinks] = isForward ? [predecessors, successors] : [successors, predecessors];
  const sweep = isForward ? order : order.toReversed();
  const near = fn.blocks.map(() => problem.initial);
  const far = near.slice();
  const isStale = isReached.slice();
  for (let changed = true; changed; ) {
    changed = false;
    for (const block of sweep) {
      if (!isStale[block]) continue;
      isStale[block] = false;
      let state = sources[block].length === 0 ? problem.boundary : problem.initial;
      for (const source of sources[block]) {
        if (!isReached[source]) continue;
        const [from, to] = isForward ? [source, block] : [block, source];
        state = problem.join(state, problem.alongEdge ? problem.alongEdge(far[source], from, to) : far[source]);
      }
      near[block] = state;
      const result = problem.transfer(state, block);
      if (problem.equal(result, far[block])) continue;
      far[block] = result;
      changed = true;
      for (const sink of sinks[block]) isStale[sink] = true;
    }
  }
  return isForward ? { atStart: near, atEnd: far } : { atStart: far, atEnd: near };
}
