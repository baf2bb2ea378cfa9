import { type BasicBlock, postorder, predecessorsOf } from "@nanoshade/ir";

/** Finds the strongly connected components of parts of a graph, by Tarjan's algorithm. */
class Components {
  /** The part that each block is in now, or 0 once it is in none. */
  readonly part: Int32Array;
  /** Whether the last search of a block's part jumped back to it. Without such blocks, the part has no cycle. */
  readonly closesCycle: Uint8Array;
  private readonly blocks: readonly BasicBlock[];
  private readonly number: Int32Array;
  private readonly lowest: Int32Array;
  private readonly nextTarget: Int32Array;
  private parts = 0;

  constructor(blocks: readonly BasicBlock[]) {
    this.blocks = blocks;
    this.part = new Int32Array(blocks.length);
    this.closesCycle = new Uint8Array(blocks.length);
    this.number = new Int32Array(blocks.length);
    this.lowest = new Int32Array(blocks.length);
    this.nextTarget = new Int32Array(blocks.length);
  }

  /** Makes a part of each component of these blocks, and returns those that have a cycle. */
  split(members: readonly number[]): number[][] {
    const { blocks, part, closesCycle, number, lowest, nextTarget } = this;
    const whole = ++this.parts;
    for (const block of members) {
      part[block] = whole;
      number[block] = nextTarget[block] = closesCycle[block] = 0;
    }
    const cyclic: number[][] = [];
    const unassigned: number[] = [];
    const path: number[] = [];
    let count = 0;
    const enter = (block: number): void => {
      number[block] = lowest[block] = ++count;
      unassigned.push(block);
      path.push(block);
    };
    for (const root of members) {
      if (number[root] === 0) enter(root);
      while (path.length > 0) {
        const block = path[path.length - 1];
        const { targets } = blocks[block].exit;
        if (nextTarget[block] < targets.length) {
          const target = targets[nextTarget[block]++];
          if (part[target] !== whole) continue;
          if (number[target] === 0) enter(target);
          else {
            lowest[block] = Math.min(lowest[block], number[target]);
            if (nextTarget[target] <= blocks[target].exit.targets.length) closesCycle[target] = 1;
          }
          continue;
        }
        // One past the end says that the block has left the path.
        nextTarget[block]++;
        path.pop();
        if (lowest[block] < number[block]) {
          const parent = path[path.length - 1];
          lowest[parent] = Math.min(lowest[parent], lowest[block]);
          continue;
        }
        const component = unassigned.splice(unassigned.lastIndexOf(block));
        this.parts++;
        for (const member of component) part[member] = this.parts;
        if (closesCycle[block]) cyclic.push(component);
      }
    }
    return cyclic;
  }
}

export interface Dispatches {
  /** Each is a set of blocks that must be entered through one new header. */
  readonly groups: readonly (readonly number[])[];
  /** Whether loops were joined for their depth. If so, a block may no longer dominate all that it did. */
  readonly joinsLoops: boolean;
}

/** Works inwards: a cycle's entries are a group, and without them what is left of it may hold more cycles. */
export function findDispatches(blocks: readonly BasicBlock[], maxDepth: number): Dispatches {
  const components = new Components(blocks);
  const { part, closesCycle } = components;
  const predecessors = predecessorsOf(blocks);
  const groups: number[][] = [];
  let joinsLoops = false;
  let level = [postorder(blocks).reverse()];
  for (let depth = 1; level.length > 0; depth++) {
    level = level
      .flatMap((members) => components.split(members))
      .map((cycle) => {
        const isEntry = (block: number): boolean =>
          predecessors[block].some((from) => part[from] !== 0 && part[from] !== part[block]);
        const entries = cycle.filter((block) => isEntry(block) || (depth === maxDepth && closesCycle[block]));
        if (entries.length > 1) groups.push(entries);
        joinsLoops ||= depth === maxDepth && !entries.every(isEntry);
        const taken = new Set(entries);
        return cycle.filter((block) => !taken.has(block));
      });
  }
  return { groups, joinsLoops };
}
