/** All that these need to know of a block. */
interface Jumps {
  readonly exit: { readonly targets: readonly number[] };
}

/** For each block, the blocks that jump to it, once each. */
export function predecessorsOf(blocks: readonly Jumps[]): number[][] {
  const predecessors = blocks.map((): number[] => []);
  blocks.forEach(({ exit }, from) => {
    for (const to of exit.targets) if (predecessors[to].at(-1) !== from) predecessors[to].push(from);
  });
  return predecessors;
}

/** The blocks that can be reached from the entry, each after all that it leads to, loops aside. */
export function postorder(blocks: readonly Jumps[]): number[] {
  const order: number[] = [];
  const nextTarget = blocks.map(() => -1);
  const path = [0];
  nextTarget[0] = 0;
  while (path.length > 0) {
    const block = path[path.length - 1];
    const { targets } = blocks[block].exit;
    const target = nextTarget[block] < targets.length ? targets[nextTarget[block]++] : -1;
    if (target < 0) order.push(path.pop() as number);
    else if (nextTarget[target] < 0) {
      nextTarget[target] = 0;
      path.push(target);
    }
  }
  return order;
}

/**
 * The immediate dominator of each block: itself for the entry, and -1 if it cannot be reached.
 * By Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm", 2001.
 */
export function immediateDominators(blocks: readonly Jumps[]): number[] {
  const order = postorder(blocks);
  const predecessors = predecessorsOf(blocks);
  const rank = blocks.map(() => 0);
  order.forEach((block, position) => {
    rank[block] = position;
  });
  const dominator = blocks.map(() => -1);
  dominator[0] = 0;
  for (let changed = true; changed; ) {
    changed = false;
    for (let i = order.length - 2; i >= 0; i--) {
      let common = -1;
      const sources = predecessors[order[i]];
      // The last is likely to be the deepest, and from there `common` only climbs.
      for (let k = sources.length - 1; k >= 0; k--) {
        let other = sources[k];
        if (dominator[other] < 0) continue;
        if (common < 0) common = other;
        while (other !== common) {
          if (rank[other] < rank[common]) other = dominator[other];
          else common = dominator[common];
        }
      }
      changed ||= dominator[order[i]] !== common;
      dominator[order[i]] = common;
    }
  }
  return dominator;
}
