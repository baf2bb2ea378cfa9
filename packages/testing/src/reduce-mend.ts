/** Makes a SPIR-V module whole again after parts of it were deleted. */
import { immediateDominators } from "@nanoshade/ir";
import { Op } from "@nanoshade/spirv-format";
import {
  type Block,
  BOUND,
  codeOf,
  everyInstruction,
  exitOf,
  type Instruction,
  idsUsedBy,
  type Listing,
  mapBlocks,
  mergeOf,
  plain,
  type Routine,
  targetsOf,
} from "./reduce-listing.ts";

/** Stands for a value, of its user's type, that is yet to be given a zero. No instruction has it as its id. */
const MISSING = 0;

function reachedBlocks({ blocks }: Routine): Set<Block> {
  const byLabel = new Map(blocks.map((block) => [block.label, block]));
  const reached = new Set(blocks.slice(0, 1));
  for (const block of reached) for (const target of targetsOf(block)) reached.add(byLabel.get(target) ?? block);
  return reached;
}

/** A run that gets to OpUnreachable is undefined, so one that an edit has put in the way becomes a return. */
function withReturns(routine: Routine, { globals, routines }: Listing): Routine {
  const isDeadEnd = (block: Block): boolean => exitOf(block).opcode === Op.Unreachable;
  if (!routine.blocks.some(isDeadEnd)) return routine;
  const [{ result, type }] = routine.head;
  const original = routines.find(({ head }) => head[0].result === result) as Routine;
  const wereDeadEnds = new Set([...reachedBlocks(original)].filter(isDeadEnd).map(({ label }) => label));
  const reached = reachedBlocks(routine);
  const isVoid = globals.some((each) => each.result === type && each.opcode === Op.TypeVoid);
  const exit = isVoid ? plain(Op.Return, []) : { ...plain(Op.ReturnValue, [MISSING]), type };
  const blocks = routine.blocks.map((block) =>
    reached.has(block) && isDeadEnd(block) && !wereDeadEnds.has(block.label)
      ? { ...block, code: block.code.with(-1, exit) }
      : block,
  );
  return { ...routine, blocks };
}

/** Drops the blocks that nothing reaches, but for those that a merge instruction names, which become stubs. */
function withoutDeadBlocks(routine: Routine): Routine {
  const reached = reachedBlocks(routine);
  const stubs = new Map<number, Instruction>();
  for (const block of reached) {
    const merge = mergeOf(block);
    if (merge) stubs.set(merge.words[0], plain(Op.Unreachable, []));
    if (merge?.opcode === Op.LoopMerge) stubs.set(merge.words[1], plain(Op.Branch, [block.label]));
  }
  const blocks = routine.blocks.flatMap((block): Block[] => {
    const stub = stubs.get(block.label);
    return reached.has(block) ? [block] : stub ? [{ label: block.label, code: [stub] }] : [];
  });
  return { ...routine, blocks };
}

/** With fewer jumps, a block may come to be dominated by one that stands after it, which must then move up. */
function withDominatorsFirst(routine: Routine): Routine {
  const { blocks } = routine;
  if (blocks.length < 3) return routine;
  const positions = new Map(blocks.map(({ label }, i) => [label, i]));
  const dominators = immediateDominators(
    blocks.map((block) => ({ exit: { targets: targetsOf(block).flatMap((target) => positions.get(target) ?? []) } })),
  );
  const ordered = new Set(blocks.slice(0, 1));
  for (const i of blocks.keys()) {
    const chain: Block[] = [];
    for (let at = i; at >= 0 && !ordered.has(blocks[at]); at = dominators[at]) chain.push(blocks[at]);
    for (const block of chain.reverse()) ordered.add(block);
  }
  return { ...routine, blocks: [...ordered] };
}

/** Gives each phi one value for each block that now jumps to it. */
function withTruePhis(routine: Routine): Routine {
  const parents = new Map(routine.blocks.map(({ label }) => [label, new Set<number>()]));
  for (const block of routine.blocks) for (const target of targetsOf(block)) parents.get(target)?.add(block.label);
  const mended = (phi: Instruction, label: number): Instruction => {
    const values = new Map<number, number>();
    for (let i = 2; i < phi.words.length; i += 2) values.set(phi.words[i + 1], phi.words[i]);
    const pairs = [...(parents.get(label) ?? [])].flatMap((parent) => [values.get(parent) ?? MISSING, parent]);
    return { ...phi, words: [phi.type, phi.result, ...pairs], uses: pairs.map((_, i) => i + 2) };
  };
  const blocks = routine.blocks.map(({ label, code }) => ({
    label,
    code: code.map((each) => (each.opcode === Op.Phi ? mended(each, label) : each)),
  }));
  return { ...routine, blocks };
}

const SCALAR_TYPES: readonly number[] = [Op.TypeBool, Op.TypeInt, Op.TypeFloat];
const COMPOSITE_TYPES: readonly number[] = [Op.TypeVector, Op.TypeMatrix, Op.TypeArray, Op.TypeStruct];

/** The types that OpConstantNull can have in a shader. */
function typesWithZero(globals: readonly Instruction[]): Set<number> {
  const types = new Set<number>();
  for (const each of globals) {
    const parts = idsUsedBy(each).slice(0, each.opcode === Op.TypeStruct ? undefined : 1);
    const isComposite = COMPOSITE_TYPES.includes(each.opcode) && parts.every((part) => types.has(part));
    if (isComposite || SCALAR_TYPES.includes(each.opcode)) types.add(each.result);
  }
  return types;
}

/** Puts a zero for each value that is gone. What used a pointer or an image, which has no zero, goes too. */
function withZeros(listing: Listing, original: Listing): Listing {
  const present = new Set(everyInstruction(listing).map(({ result }) => result));
  const gone = new Map<number, number>();
  for (const { result, type } of everyInstruction(original)) if (result && !present.has(result)) gone.set(result, type);
  const nullable = typesWithZero(listing.globals);
  const globals = [...listing.globals];
  const header = [...listing.header];
  const zeros = new Map(
    globals.filter(({ opcode }) => opcode === Op.ConstantNull).map((each) => [each.type, each.result]),
  );
  const zeroOf = (type: number): number => {
    if (!zeros.has(type)) {
      const result = header[BOUND]++;
      globals.push({ opcode: Op.ConstantNull, words: [type, result], result, type, uses: [] });
      zeros.set(type, result);
    }
    return zeros.get(type) as number;
  };
  const typeOfLost = (id: number, user: Instruction): number | undefined => (id === MISSING ? user.type : gone.get(id));
  const isDoomed = (user: Instruction): boolean =>
    idsUsedBy(user).some((id) => typeOfLost(id, user) !== undefined && !nullable.has(typeOfLost(id, user) as number));

  // A definition comes before its uses, but for a phi's, so this seldom goes round twice.
  const doomed = new Set<Instruction>();
  const code = listing.routines.flatMap(codeOf);
  for (let count = -1; count !== doomed.size; ) {
    count = doomed.size;
    for (const each of code) {
      if (doomed.has(each) || !isDoomed(each)) continue;
      doomed.add(each);
      if (each.result) gone.set(each.result, each.type);
    }
  }
  const mended = (user: Instruction): Instruction => {
    const lost = user.uses.filter((position) => typeOfLost(user.words[position], user) !== undefined);
    if (lost.length === 0) return user;
    const words = [...user.words];
    for (const position of lost) words[position] = zeroOf(typeOfLost(words[position], user) as number);
    return { ...user, words };
  };
  const { routines } = mapBlocks(listing, (block) => {
    const kept = block.code.filter((each) => !doomed.has(each)).map(mended);
    return { ...block, code: doomed.has(exitOf(block)) ? [...kept, plain(Op.Unreachable, [])] : kept };
  });
  return { header, globals, routines };
}

/** They say something of the id that is their first operand, and do not keep it alive. */
const ANNOTATIONS: readonly number[] = [
  ...[Op.Name, Op.MemberName, Op.Decorate, Op.MemberDecorate, Op.DecorateId, Op.DecorateString],
  ...[Op.MemberDecorateString, Op.ExecutionMode, Op.ExecutionModeId],
];

export const isAnnotation = ({ opcode }: Instruction): boolean => ANNOTATIONS.includes(opcode);

/** Drops the annotations of ids that are gone, and those ids from the interfaces of entry points. */
function withoutStrays(listing: Listing): Listing {
  const defined = new Set(everyInstruction(listing).map(({ result }) => result));
  for (const { blocks } of listing.routines) for (const { label } of blocks) defined.add(label);
  const entryPoints = new Set(
    listing.globals.flatMap(({ opcode, words }) => (opcode === Op.EntryPoint ? words[1] : [])),
  );
  const globals = listing.globals.flatMap((each): Instruction[] => {
    const { opcode, words, uses } = each;
    if (opcode === Op.ExecutionMode || opcode === Op.ExecutionModeId) return entryPoints.has(words[0]) ? [each] : [];
    if (isAnnotation(each)) return defined.has(words[0]) ? [each] : [];
    if (opcode !== Op.EntryPoint) return [each];
    const kept = words.filter((word, i) => i < (uses[1] ?? words.length) || defined.has(word));
    return [{ ...each, words: kept, uses: uses.filter((position) => position < kept.length) }];
  });
  return { ...listing, globals };
}

/** `edited` is `original` with instructions, blocks or functions deleted, or with jumps changed. */
export function mend(edited: Listing, original: Listing): Listing {
  const routines = edited.routines
    .map(withoutDeadBlocks)
    .map(withDominatorsFirst)
    .map((routine) => withReturns(routine, original))
    .map(withTruePhis);
  return withoutStrays(withZeros({ ...edited, routines }, original));
}
