/** A SPIR-V module as lists of instructions, which the reducer can delete from and then mend. */
import { decode, HEADER_WORDS, InstructionReader, Op } from "@nanoshade/spirv-format";

export interface Instruction {
  readonly opcode: number;
  /** Every word but the first. */
  readonly words: readonly number[];
  /** The id that it defines, and that id's type, or 0. */
  readonly result: number;
  readonly type: number;
  /** The positions in `words` of the other ids. */
  readonly uses: readonly number[];
}

export interface Block {
  readonly label: number;
  /** It ends with a merge instruction, if it has one, and a terminator. */
  readonly code: readonly Instruction[];
}

export interface Routine {
  /** OpFunction, and then the parameters. */
  readonly head: readonly Instruction[];
  readonly blocks: readonly Block[];
}

export interface Listing {
  readonly header: readonly number[];
  readonly globals: readonly Instruction[];
  readonly routines: readonly Routine[];
}

export const BOUND = 3;

/** An instruction with no result, whose first `ids` operands are ids. */
export const plain = (opcode: number, words: readonly number[], ids = words.length): Instruction => ({
  opcode,
  words,
  result: 0,
  type: 0,
  uses: words.slice(0, ids).map((_, i) => i),
});

export const idsUsedBy = ({ words, uses }: Instruction): number[] => uses.map((position) => words[position]);

export const codeOf = ({ blocks }: Routine): Instruction[] => blocks.flatMap(({ code }) => code);

export const isMerge = ({ opcode }: Instruction): boolean => opcode === Op.SelectionMerge || opcode === Op.LoopMerge;

export const mergeOf = ({ code }: Block): Instruction | undefined => code.slice(-2).find(isMerge);

export const exitOf = ({ code }: Block): Instruction => code[code.length - 1];

export function targetsOf(block: Block): number[] {
  const exit = exitOf(block);
  if (exit.opcode === Op.Branch) return idsUsedBy(exit);
  return exit.opcode === Op.BranchConditional || exit.opcode === Op.Switch ? idsUsedBy(exit).slice(1) : [];
}

const isLine = ({ opcode }: Instruction): boolean => opcode === Op.Line || opcode === Op.NoLine;

/** Throws `CompileError` if the operands do not fit the grammar. Line numbers outside blocks are dropped. */
export function readListing(module: Uint32Array): Listing {
  const reader = new InstructionReader(decode(module));
  const globals: Instruction[] = [];
  const routines: { head: Instruction[]; blocks: { label: number; code: Instruction[] }[] }[] = [];
  let into = globals;
  while (reader.nextInstruction()) {
    const first = reader.start + 1;
    const words = Array.from(module.subarray(first, reader.end));
    const found = { opcode: module[reader.start] & 0xffff, words, result: 0, type: 0, uses: [] as number[] };
    for (let operand = reader.nextOperand(); operand; operand = reader.nextOperand()) {
      if (operand.kind === "result") found.result = module[reader.operandStart];
      if (operand.kind === "result-type") found.type = module[reader.operandStart];
      if (operand.kind === "id") found.uses.push(reader.operandStart - first);
    }
    if (found.opcode === Op.Function) {
      into = [found];
      routines.push({ head: into, blocks: [] });
    } else if (found.opcode === Op.Label && into !== globals) {
      into = [];
      routines[routines.length - 1].blocks.push({ label: found.result, code: into });
    } else if (found.opcode === Op.FunctionEnd) into = globals;
    else if (!isLine(found) || (into !== globals && into[0]?.opcode !== Op.Function)) into.push(found);
  }
  for (const block of routines.flatMap(({ blocks }) => blocks)) {
    while (block.code.length > 0 && isLine(exitOf(block))) block.code.pop();
    if (block.code.length === 0) block.code.push(plain(Op.Unreachable, []));
  }
  return { header: Array.from(module.subarray(0, HEADER_WORDS)), globals, routines };
}

export function writeListing({ header, globals, routines }: Listing): Uint32Array {
  const module = [...header];
  const write = ({ opcode, words }: Pick<Instruction, "opcode" | "words">): void => {
    module.push(((words.length + 1) << 16) | opcode);
    for (const word of words) module.push(word);
  };
  globals.forEach(write);
  for (const { head, blocks } of routines) {
    head.forEach(write);
    for (const { label, code } of blocks) {
      write({ opcode: Op.Label, words: [label] });
      code.forEach(write);
    }
    write({ opcode: Op.FunctionEnd, words: [] });
  }
  return Uint32Array.from(module);
}

export function mapBlocks(listing: Listing, change: (block: Block, routine: Routine) => Block): Listing {
  const routines = listing.routines.map((routine) => ({
    ...routine,
    blocks: routine.blocks.map((block) => change(block, routine)),
  }));
  return { ...listing, routines };
}

export const everyInstruction = ({ globals, routines }: Listing): Instruction[] => [
  ...globals,
  ...routines.flatMap((routine) => [...routine.head, ...codeOf(routine)]),
];

export function renamed(listing: Listing, names: ReadonlyMap<number, number>): Listing {
  const latest = (id: number): number => {
    let found = id;
    for (let steps = names.size; steps > 0 && names.has(found); steps--) found = names.get(found) as number;
    return found;
  };
  return mapBlocks(listing, (block) => ({
    ...block,
    code: block.code.map((each) => ({
      ...each,
      words: each.words.map((word, i) => (each.uses.includes(i) ? latest(word) : word)),
    })),
  }));
}

/** One kind of edit: the places where it could be made, and the module with it made at some of them. */
export interface Step<Place> {
  places(listing: Listing): readonly Place[];
  edit(listing: Listing, chosen: ReadonlySet<Place>): Listing;
}

export const blocksOf = ({ routines }: Listing): Block[] => routines.flatMap(({ blocks }) => blocks);
