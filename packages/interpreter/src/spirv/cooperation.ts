/** Instructions through which invocations work together: atomics, barriers, derivatives and subgroup operations. */

import { GroupOperation, nameOf, Op, refusedBit, refusedValue, Scope } from "@nanoshade/spirv-format";
import { numbersLayout, SCALAR_LAYOUTS, type ScalarName } from "../layout.ts";
import type { Operand } from "../machine/assembler.ts";
import { ZERO } from "../machine/code.ts";
import { atomic, UPDATES, type Update } from "../operations/atomics.ts";
import { barrier } from "../operations/barriers.ts";
import { wordIn } from "../operations/places.ts";
import * as subgroups from "../operations/subgroups.ts";
import { updateTexel } from "../operations/textures.ts";
import { applyMeaning } from "./arithmetic.ts";
import { requireAccepted } from "./classes.ts";
import { type Context, type Family, readAs } from "./context.ts";
import { pointedTexel } from "./images.ts";
import { type Instruction, refusal } from "./module.ts";

type Table<Entry> = Readonly<Record<number, Entry | undefined>>;

// biome-ignore format: a table reads best with related rows on a line
const ATOMICS: Table<Update> = {
  [Op.AtomicLoad]: UPDATES.load, [Op.AtomicStore]: UPDATES.store,
  [Op.AtomicExchange]: UPDATES.exchange, [Op.AtomicCompareExchange]: UPDATES.compareExchange,
  [Op.AtomicIIncrement]: (old) => old + 1, [Op.AtomicIDecrement]: (old) => old - 1,
  [Op.AtomicIAdd]: UPDATES.add, [Op.AtomicISub]: UPDATES.subtract,
  [Op.AtomicSMin]: UPDATES.signedMin, [Op.AtomicSMax]: UPDATES.signedMax,
  [Op.AtomicUMin]: UPDATES.unsignedMin, [Op.AtomicUMax]: UPDATES.unsignedMax,
  [Op.AtomicAnd]: UPDATES.and, [Op.AtomicOr]: UPDATES.or, [Op.AtomicXor]: UPDATES.xor,
};

// biome-ignore format: a table reads best with related rows on a line
const DERIVATIVES: Table<readonly ["x" | "y" | "width", subgroups.Fineness?]> = {
  [Op.DPdx]: ["x"], [Op.DPdxCoarse]: ["x", "coarse"], [Op.DPdxFine]: ["x", "fine"],
  [Op.DPdy]: ["y"], [Op.DPdyCoarse]: ["y", "coarse"], [Op.DPdyFine]: ["y", "fine"],
  [Op.Fwidth]: ["width"], [Op.FwidthCoarse]: ["width", "coarse"], [Op.FwidthFine]: ["width", "fine"],
};

const SHUFFLES: Table<subgroups.Source> = {
  [Op.GroupNonUniformBroadcast]: subgroups.SOURCES.at,
  [Op.GroupNonUniformBroadcastFirst]: subgroups.SOURCES.first,
  [Op.GroupNonUniformShuffle]: subgroups.SOURCES.at,
  [Op.GroupNonUniformShuffleXor]: subgroups.SOURCES.xor,
  [Op.GroupNonUniformShuffleUp]: subgroups.SOURCES.up,
  [Op.GroupNonUniformShuffleDown]: subgroups.SOURCES.down,
  [Op.GroupNonUniformQuadBroadcast]: subgroups.SOURCES.inQuad,
  [Op.GroupNonUniformQuadSwap]: subgroups.SOURCES.swap,
};

// biome-ignore format: a table reads best with related rows on a line
const COMBINERS: Table<readonly [subgroups.Combiner, ScalarName?]> = {
  [Op.GroupNonUniformIAdd]: ["+"], [Op.GroupNonUniformFAdd]: ["+"],
  [Op.GroupNonUniformIMul]: ["*"], [Op.GroupNonUniformFMul]: ["*"],
  [Op.GroupNonUniformSMin]: ["min", "i32"], [Op.GroupNonUniformUMin]: ["min", "u32"], [Op.GroupNonUniformFMin]: ["min"],
  [Op.GroupNonUniformSMax]: ["max", "i32"], [Op.GroupNonUniformUMax]: ["max", "u32"], [Op.GroupNonUniformFMax]: ["max"],
  [Op.GroupNonUniformBitwiseAnd]: ["&"], [Op.GroupNonUniformBitwiseOr]: ["|"], [Op.GroupNonUniformBitwiseXor]: ["^"],
  [Op.GroupNonUniformLogicalAnd]: ["&"], [Op.GroupNonUniformLogicalOr]: ["|"], [Op.GroupNonUniformLogicalXor]: ["^"],
};

const scanOf = (operation: number): subgroups.Scan =>
  operation === GroupOperation.InclusiveScan
    ? "inclusive"
    : operation === GroupOperation.ExclusiveScan
      ? "exclusive"
      : "reduce";

/** Invocations take turns, so every order and scope that is not refused holds already. */
function requireKnownOrdering(context: Context, instruction: Instruction, scope: number, semantics: number): void {
  requireAccepted(instruction, refusedValue("Scope", context.literal(scope)));
  requireAccepted(instruction, refusedBit("MemorySemantics", context.literal(semantics)));
}

function onAtomic(context: Context, { opcode, args }: Instruction, update: Update): number {
  const [value, expected] = args.slice(opcode === Op.AtomicCompareExchange ? 4 : 3).map((id) => context.operand(id).at);
  const pointer = context.module.definitionOf(args[0]);
  if (pointer.opcode !== Op.ImageTexelPointer)
    return atomic(context.asm, context.place(args[0]), update, value, expected);
  return updateTexel(context.asm, pointedTexel(context, pointer), update, value, expected);
}

/** Computes a number from which of the subgroup's bits are set in a ballot, and from the invocation's own position. */
function fromBallot(
  { asm }: Context,
  ballot: Operand,
  find: (set: number[], own: number, operand: number) => number | undefined,
  operand = ZERO,
): number {
  const to = asm.allocate(1);
  asm.step(
    (lane, { subgroupSize }) => {
      const set = Array.from({ length: subgroupSize }, (_, i) => i).filter(
        (i) => (lane.ints[ballot.at + (i >> 5)] >> i) & 1,
      );
      const found = find(set, lane.index % subgroupSize, lane.ints[operand]);
      lane.write(to, "u32", found ?? 0, found === undefined ? 1 : lane.anyUnset(ballot.at, 4) | lane.unset[operand]);
    },
    1,
    { kind: "whole", name: "ballot", operands: [ballot, wordIn(operand)], result: wordIn(to) },
  );
  return to;
}

function onSubgroup(context: Context, instruction: Instruction): number | undefined {
  const { asm } = context;
  const { opcode, args } = instruction;
  if (context.literal(args[0]) !== Scope.Subgroup) throw refusal("malformed", instruction, "must have Subgroup scope");
  const operand = (position: number): Operand => context.operand(args[position]);
  const source = SHUFFLES[opcode];
  if (source) return subgroups.shuffle(asm, operand(1), source, args.length > 2 ? operand(2).at : ZERO);
  const [combiner, reading] = COMBINERS[opcode] ?? [];
  if (combiner) {
    if (args[1] > GroupOperation.ClusteredReduce) return undefined;
    const cluster = args[1] === GroupOperation.ClusteredReduce ? Math.max(context.literal(args[3]), 1) : undefined;
    return subgroups.combine(
      asm,
      reading ? readAs(operand(2), reading) : operand(2),
      combiner,
      scanOf(args[1]),
      cluster,
    );
  }
  switch (opcode) {
    case Op.GroupNonUniformElect:
      return subgroups.elect(asm);
    case Op.GroupNonUniformAll:
    case Op.GroupNonUniformAny:
      return subgroups.combine(asm, operand(1), opcode === Op.GroupNonUniformAll ? "&" : "|", "reduce");
    case Op.GroupNonUniformAllEqual: {
      const value = operand(1);
      const first = { ...value, at: subgroups.shuffle(asm, value, subgroups.SOURCES.first) };
      const layout = numbersLayout("bool", value.layout.scalars);
      const each = { at: applyMeaning(asm, ["=="], layout, [value, first]), layout };
      const own = { at: applyMeaning(asm, ["all"], SCALAR_LAYOUTS.bool, [each]), layout: SCALAR_LAYOUTS.bool };
      return subgroups.combine(asm, own, "&", "reduce");
    }
    case Op.GroupNonUniformBallot:
      return subgroups.ballot(asm, operand(1).at);
    case Op.GroupNonUniformInverseBallot:
      return fromBallot(context, operand(1), (set, own) => Number(set.includes(own)));
    case Op.GroupNonUniformBallotBitExtract:
      return fromBallot(context, operand(1), (set, _, index) => Number(set.includes(index)), operand(2).at);
    case Op.GroupNonUniformBallotBitCount: {
      const past = { reduce: Infinity, inclusive: 1, exclusive: 0 }[scanOf(args[1])];
      return fromBallot(context, operand(2), (set, own) => set.filter((bit) => bit < own + past).length);
    }
    default:
      return fromBallot(context, operand(1), (set) => set.at(opcode === Op.GroupNonUniformBallotFindLSB ? 0 : -1));
  }
}

export const cooperation: Family = (context, instruction) => {
  const { asm } = context;
  const { opcode, args } = instruction;
  if (opcode >= Op.GroupNonUniformElect && opcode <= Op.GroupNonUniformQuadSwap)
    return onSubgroup(context, instruction);
  const update = ATOMICS[opcode];
  if (update) requireKnownOrdering(context, instruction, args[1], args[2]);
  if (update) return onAtomic(context, instruction, update);
  const [axis, fineness = "either"] = DERIVATIVES[opcode] ?? [];
  if (axis === "width") return subgroups.filterWidth(asm, context.operand(args[0]), fineness);
  if (axis) return subgroups.derivative(asm, context.operand(args[0]), axis, fineness).at;
  if (opcode !== Op.ControlBarrier && opcode !== Op.MemoryBarrier) return undefined;

  const [scope, semantics] = args.slice(-2);
  requireKnownOrdering(context, instruction, scope, semantics);
  if (opcode === Op.MemoryBarrier) return barrier(asm, context.literal(semantics), undefined);
  const waiting = context.literal(args[0]);
  if (waiting !== Scope.Workgroup && waiting !== Scope.Subgroup) {
    throw refusal(
      "unsupported",
      instruction,
      `waits for the scope ${nameOf("Scope", waiting)}, which cannot be interpreted`,
    );
  }
  return barrier(asm, context.literal(semantics), waiting === Scope.Workgroup ? "workgroup" : "subgroup");
};
