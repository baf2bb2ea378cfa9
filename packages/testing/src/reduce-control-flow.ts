/** The ways to simplify the control flow of a SPIR-V module that keep it structured. */
import { Op } from "@nanoshade/spirv-format";
import {
  type Block,
  blocksOf,
  exitOf,
  type Instruction,
  idsUsedBy,
  isMerge,
  mapBlocks,
  mergeOf,
  plain,
  type Routine,
  renamed,
  type Step,
  targetsOf,
} from "./reduce-listing.ts";

const isJump = (block: Block): boolean => exitOf(block).opcode === Op.Branch;
const isLoop = (block: Block): boolean => mergeOf(block)?.opcode === Op.LoopMerge;
const endOf = (header: Block): number => (mergeOf(header) as Instruction).words[0];

const jumping = (block: Block, target: number, keepsMerge = false): Block => ({
  ...block,
  code: [...block.code.slice(0, mergeOf(block) && !keepsMerge ? -2 : -1), plain(Op.Branch, [target])],
});

/** Finds blocks of one function by what they lead to. */
class Flow {
  private readonly blocks: ReadonlyMap<number, Block>;
  /** For each block that ends a loop by jumping back, the loop's header. */
  readonly latches = new Map<Block, Block>();

  constructor({ blocks }: Routine) {
    const earlier = new Map<number, Block>();
    for (const block of blocks) {
      earlier.set(block.label, block);
      const header = targetsOf(block)
        .map((target) => earlier.get(target))
        .find((each) => each && isLoop(each));
      if (header) this.latches.set(block, header);
    }
    this.blocks = earlier;
  }

  /** Without its merge instruction, nothing may break out of a construct: only its outermost blocks can lead to its ends. */
  canUnwrap(header: Block, start: number): boolean {
    const ends = idsUsedBy(mergeOf(header) as Instruction);
    const onward = (block: Block): number[] =>
      mergeOf(block) ? [endOf(block)] : isJump(block) ? targetsOf(block) : [];
    const outermost = this.follow(header, start, onward);
    return [...this.follow(header, start, targetsOf)]
      .filter((block) => targetsOf(block).some((target) => ends.includes(target)))
      .every(
        (block) => outermost.has(block) && !mergeOf(block) && (isJump(block) || this.latches.get(block) === header),
      );
  }

  private follow(header: Block, start: number, next: (block: Block) => readonly number[]): Set<Block> {
    const labels = new Set([start]);
    const found = new Set<Block>();
    for (const label of labels) {
      const block = this.blocks.get(label);
      if (!block || label === endOf(header) || block === header) continue;
      found.add(block);
      for (const target of next(block)) labels.add(target);
    }
    return found;
  }
}

function blocksWhere(routines: readonly Routine[], test: (block: Block, flow: Flow) => boolean): Block[] {
  return routines.flatMap((routine) => {
    const flow = new Flow(routine);
    return routine.blocks.filter((block) => test(block, flow));
  });
}

/** Makes an if, a switch or a loop jump straight to its end. */
export const skipConstructs: Step<Block> = {
  places: (listing) => blocksOf(listing).filter(mergeOf),
  edit: (listing, chosen) => mapBlocks(listing, (block) => (chosen.has(block) ? jumping(block, endOf(block)) : block)),
};

/** Replaces an if or a switch by one of its arms. Any other branch, but for one back to a loop, is made a jump. */
export const takeArm = (position: number): Step<Block> => ({
  places: ({ routines }) =>
    blocksWhere(routines, (block, flow) => {
      const target = targetsOf(block).at(position);
      if (isJump(block) || target === undefined || flow.latches.has(block)) return false;
      return !mergeOf(block) || isLoop(block) || flow.canUnwrap(block, target);
    }),
  edit: (listing, chosen) =>
    mapBlocks(listing, (block) =>
      chosen.has(block) ? jumping(block, targetsOf(block)[position], isLoop(block)) : block,
    ),
});

/** Runs a loop's body once. */
export const unwrapLoops: Step<Block> = {
  places: ({ routines }) =>
    blocksWhere(
      routines,
      (block, flow) => isLoop(block) && isJump(block) && flow.canUnwrap(block, targetsOf(block)[0]),
    ),
  edit(listing, chosen) {
    const latches = new Map(listing.routines.flatMap((routine) => [...new Flow(routine).latches]));
    return mapBlocks(listing, (block) => {
      const header = latches.get(block);
      if (header && chosen.has(header)) return jumping(block, endOf(header));
      return chosen.has(block) ? jumping(block, targetsOf(block)[0]) : block;
    });
  },
};

/** Appends a block to the one that jumps to it, if no other does and it has no part in a construct. */
export const joinBlocks: Step<Block> = {
  places(listing) {
    const mentions = new Map<number, number>();
    for (const block of blocksOf(listing)) {
      const ids = block.code
        .slice(-2)
        .filter((each) => isMerge(each) || each === exitOf(block))
        .flatMap(idsUsedBy);
      for (const id of ids) mentions.set(id, (mentions.get(id) ?? 0) + 1);
    }
    return listing.routines.flatMap(({ blocks }) =>
      blocks.filter((block, i) => {
        const before = blocks[i - 1];
        const follows = before && !mergeOf(before) && isJump(before) && targetsOf(before)[0] === block.label;
        return follows && mentions.get(block.label) === 1;
      }),
    );
  },
  edit(listing, chosen) {
    const names = new Map<number, number>();
    const routines = listing.routines.map((routine) => {
      const blocks: { label: number; code: Instruction[] }[] = [];
      for (const block of routine.blocks) {
        const last = blocks[blocks.length - 1];
        if (!chosen.has(block)) {
          blocks.push({ label: block.label, code: [...block.code] });
          continue;
        }
        names.set(block.label, last.label);
        last.code.pop();
        for (const each of block.code) {
          if (each.opcode === Op.Phi) names.set(each.result, each.words[2]);
          else last.code.push(each);
        }
      }
      return { ...routine, blocks };
    });
    return renamed({ ...listing, routines }, names);
  },
};
