/** The ways to make a SPIR-V module smaller. They work on words, so what is left is spelled as it was. */
import { BuiltIn, Decoration, Op } from "@nanoshade/spirv-format";
import { joinBlocks, skipConstructs, takeArm, unwrapLoops } from "./reduce-control-flow.ts";
import {
  blocksOf,
  codeOf,
  everyInstruction,
  type Instruction,
  idsUsedBy,
  isMerge,
  type Listing,
  mapBlocks,
  plain,
  readListing,
  renamed,
  type Step,
  writeListing,
} from "./reduce-listing.ts";
import { isAnnotation, mend } from "./reduce-mend.ts";

const deletingGlobals = (places: (listing: Listing) => Instruction[]): Step<Instruction> => ({
  places,
  edit: (listing, chosen) => ({ ...listing, globals: listing.globals.filter((each) => !chosen.has(each)) }),
});

const DEBUG: readonly number[] = [
  Op.Name,
  Op.MemberName,
  Op.Source,
  Op.SourceContinued,
  Op.SourceExtension,
  Op.ModuleProcessed,
];

const removeDebugging = deletingGlobals(({ globals }) => globals.filter(({ opcode }) => DEBUG.includes(opcode)));

/** Vulkan needs one to be left. */
const removeEntryPoints: Step<Instruction> = {
  places: ({ globals }) => globals.filter(({ opcode }) => opcode === Op.EntryPoint),
  edit(listing, chosen) {
    const globals = listing.globals.filter((each) => !chosen.has(each));
    return globals.some(({ opcode }) => opcode === Op.EntryPoint) ? { ...listing, globals } : listing;
  },
};

/** The ids that entry points, and instructions with no result, need. An entry point does not need its interface. */
function neededIds(listing: Listing): Set<number> {
  const needs = new Map<number, number[]>();
  const add = (owner: number, each: Instruction): void => {
    if (!needs.has(owner)) needs.set(owner, []);
    for (const id of [each.type, ...idsUsedBy(each)]) needs.get(owner)?.push(id);
  };
  const hasEntryPoint = listing.globals.some(({ opcode }) => opcode === Op.EntryPoint);
  for (const each of listing.globals) {
    const { opcode, words } = each;
    const sizesWorkgroups =
      opcode === Op.Decorate && words[1] === Decoration.BuiltIn && words[2] === BuiltIn.WorkgroupSize;
    if (opcode === Op.EntryPoint) add(0, { ...each, uses: each.uses.slice(0, 1) });
    else add(isAnnotation(each) && !sizesWorkgroups ? words[0] : each.result, each);
  }
  for (const routine of listing.routines) {
    for (const each of [...routine.head, ...codeOf(routine)]) add(routine.head[0].result, each);
    if (!hasEntryPoint) add(0, plain(Op.Nop, [routine.head[0].result]));
  }
  const needed = new Set([0]);
  for (const id of needed) for (const next of needs.get(id) ?? []) needed.add(next);
  return needed;
}

/** Of the unused declarations that are chosen, it removes those that nothing which stays refers to. */
const removeUnused: Step<number> = {
  places(listing) {
    const needed = neededIds(listing);
    const declared = [...listing.globals, ...listing.routines.map(({ head }) => head[0])];
    return declared.map(({ result }) => result).filter((id) => !needed.has(id));
  },
  edit(listing, chosen) {
    const staying = removeUnused.places(listing).filter((id) => !chosen.has(id));
    const needed = neededIds({ ...listing, globals: [...listing.globals, plain(Op.Nop, staying)] });
    return {
      ...listing,
      globals: listing.globals.filter(({ result }) => needed.has(result)),
      routines: listing.routines.filter(({ head }) => needed.has(head[0].result)),
    };
  },
};

/** A variable has no zero, so its loads and stores go with it. */
const removeInstructions: Step<Instruction> = {
  places: (listing) => blocksOf(listing).flatMap(({ code }) => code.slice(0, -1).filter((each) => !isMerge(each))),
  edit: (listing, chosen) =>
    mapBlocks(listing, (block) => ({ ...block, code: block.code.filter((each) => !chosen.has(each)) })),
};

function operandsOfSameType(listing: Listing): Map<Instruction, number> {
  const definitions = new Map(everyInstruction(listing).map((each) => [each.result, each]));
  const found = new Map<Instruction, number>();
  for (const each of listing.routines.flatMap(codeOf)) {
    const fits = (id: number): boolean =>
      definitions.get(id)?.type === each.type && definitions.get(id)?.opcode !== Op.Function;
    const operand = each.result && each.opcode !== Op.Phi ? idsUsedBy(each).find(fits) : undefined;
    if (operand) found.set(each, operand);
  }
  return found;
}

/** Replaces a result by an operand, which shortens a chain whose ends are both needed. */
const bypassInstructions: Step<Instruction> = {
  places: (listing) => [...operandsOfSameType(listing).keys()],
  edit(listing, chosen) {
    const bypassed = [...operandsOfSameType(listing)].filter(([each]) => chosen.has(each));
    const names = new Map(bypassed.map(([{ result }, operand]) => [result, operand]));
    return renamed(removeInstructions.edit(listing, chosen), names);
  },
};

/** Those that remove most for the fewest tries come first. */
const steps = (): Step<unknown>[] => [
  removeEntryPoints,
  removeUnused,
  skipConstructs,
  removeInstructions,
  takeArm(0),
  takeArm(1),
  unwrapLoops,
  joinBlocks,
  bypassInstructions,
  removeUnused,
  removeDebugging,
];

/** Every version that is kept lowers this, so reducing ends. A zero may be added for an instruction that goes. */
function weightOf(listing: Listing, words: Uint32Array): number {
  return words.length + 4 * listing.routines.flatMap(codeOf).length;
}

/** Yields smaller and smaller versions of a module, and is told of each whether it still shows the fault. */
export function* shrinkingSpirv(module: Uint32Array): Generator<Uint32Array, void, boolean> {
  let listing = readListing(module);
  let weight = weightOf(listing, module);
  for (let before = Infinity; weight < before; ) {
    before = weight;
    for (const step of steps()) {
      let places = step.places(listing);
      // It tries them all, then each half, and so on: the later first, since they use the earlier.
      for (let size = places.length; size > 0; size = size > 1 ? Math.ceil(Math.min(size, places.length) / 2) : 0) {
        for (let end = places.length; end > 0; end = Math.min(end - size, places.length)) {
          const edited = mend(step.edit(listing, new Set(places.slice(Math.max(0, end - size), end))), listing);
          const words = writeListing(edited);
          const lighter = weightOf(edited, words);
          if (lighter >= weight || !(yield words)) continue;
          [listing, weight, places] = [edited, lighter, step.places(edited)];
        }
      }
    }
  }
}
