/** Subgroup and quad operations. The first operand of each is its scope. */

import {
  type BuiltinName,
  bool,
  builtinFunctions,
  builtinNamed,
  type Expression,
  i32,
  make,
  Scalars,
  type Type,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import { GroupOperation, Scope } from "@nanoshade/spirv-format";
import { SCANS } from "../spellings.ts";
import { integerOf, type Meaning } from "./arithmetic.ts";
import { indexOperand } from "./composites.ts";
import { enumerantName } from "./cursor.ts";
import type { Lift, Lifter } from "./lifter.ts";

const vec4u = vectorOf(u32, 4);

/** Checks the scope, and counts the operands from after it. */
export const inSubgroup =
  (lift: Lift): Lift =>
  (r, type) => {
    const scope = r.known(0, "a scope");
    if (scope !== Scope.Subgroup) throw r.unsupported(`a group operation of ${enumerantName("Scope", scope)} scope`);
    r.first++;
    return lift(r, type);
  };

/** WGSL moves only numbers between invocations, so booleans travel as 0 and 1. */
function onNumbers(r: Lifter, name: BuiltinName, value: Expression, ...rest: Expression[]): Expression {
  if (value.type.bit !== Scalars.bool) return r.op(name, value, ...rest);
  return r.convert(r.op(name, r.convert(value, u32), ...rest), bool);
}

/** Sums and products can also be scans. */
function reduce(r: Lifter, name: BuiltinName, value: Expression): Expression {
  const operation = r.operand(0);
  if (operation === GroupOperation.Reduce) return onNumbers(r, name, value);
  const { combiner } = builtinNamed(name).row.reduction ?? {};
  const scan = SCANS[operation];
  const scanning = [...builtinFunctions.values()].find(
    ({ row: { reduction } }) => reduction && reduction.combiner === combiner && reduction.scan === scan,
  );
  if (!scanning) throw r.unsupported(`the group operation ${enumerantName("GroupOperation", operation)} for ${name}`);
  return r.op(scanning.name as BuiltinName, value);
}

export function liftReduction({ builtin, scalars }: Meaning): Lift {
  const integer = integerOf(scalars);
  return (r, type) => {
    const value = integer ? r.as(r.value(1), integer) : r.expectScalars(r.value(1), scalars);
    return r.asResult(reduce(r, builtin.name as BuiltinName, value), type);
  };
}

const logical =
  (name: BuiltinName): Lift =>
  (r) =>
    reduce(r, name, r.expectScalars(r.value(1), Scalars.bool));

const plainly =
  (name: BuiltinName): Lift =>
  (r) =>
    r.op(name, ...(r.operandCount > 0 ? [r.value(0)] : []));

const laneOperand = (r: Lifter, position: number): Expression => r.as(indexOperand(r, r.value(position)), u32);

const isBelow = (id: Expression, limit: number): boolean => id.kind === "constant" && (id.op.value as number) < limit;

/** `offset` gives the lane to read for any operand. WGSL's own builtin takes only one that is uniform. */
const shuffle =
  (name: BuiltinName, offset: BuiltinName): Lift =>
  (r) => {
    const [value, delta] = [r.value(0), laneOperand(r, 1)];
    return isBelow(delta, 128)
      ? onNumbers(r, name, value, delta)
      : onNumbers(r, "subgroupShuffle", value, r.op(offset, r.lane(), delta));
  };

const ballotOperand = (r: Lifter, position: number): Expression =>
  r.expect(r.as(r.value(position), u32), vec4u, "the ballot");

function bitAt(r: Lifter, ballot: Expression, given: Expression): Expression {
  const [pinned, lane] = [r.pin(ballot), r.pin(given)];
  const word = make.index(pinned, r.op("/", lane, r.constant(u32, 32)), "unguarded", r.span);
  return r.convert(r.op("extractBits", word, r.op("%", lane, r.constant(u32, 32)), r.constant(u32, 1)), bool);
}

const FIRST_LANES = [0, 32, 64, 96];

/** The bits of a ballot for the lanes before `limit`. */
function lanesBefore(r: Lifter, ballot: Expression, given: Expression): Expression {
  const [pinned, limit] = [r.pin(ballot), r.pin(given)];
  const words = FIRST_LANES.map((first, i) => {
    const count = r.op(
      "-",
      r.op("clamp", limit, r.constant(u32, first), r.constant(u32, first + 32)),
      r.constant(u32, first),
    );
    return r.op("extractBits", make.member(pinned, i), r.constant(u32, 0), count);
  });
  return r.construct(vec4u, words);
}

/** The first or last lane that a ballot has. A word with none gives -1, which is converted so that it loses. */
function findLane(r: Lifter, type: Type, find: BuiltinName, choose: "min" | "max"): Expression {
  const ballot = r.pin(lanesBefore(r, ballotOperand(r, 0), r.subgroupInput("subgroup_size")));
  const lanes = r.op("|", r.op(find, ballot), make.constant(vec4u, FIRST_LANES));
  const ordered = r.pin(r.convert(lanes, choose === "min" ? u32 : i32));
  const best = [0, 1, 2, 3].map((i) => make.member(ordered, i)).reduce((a, b) => r.op(choose, a, b));
  return r.asResult(best, type);
}

export const SUBGROUPS: Readonly<Record<string, Lift>> = {
  Elect: plainly("subgroupElect"),
  All: plainly("subgroupAll"),
  Any: plainly("subgroupAny"),
  Ballot: (r, type) => r.asResult(r.op("subgroupBallot", r.value(0)), type),
  AllEqual(r) {
    const value = r.atom(0);
    return r.op("subgroupAll", r.op("all", r.op("==", value, onNumbers(r, "subgroupBroadcastFirst", value))));
  },
  LogicalAnd: logical("subgroupAnd"),
  LogicalOr: logical("subgroupOr"),
  LogicalXor: logical("subgroupXor"),
  BroadcastFirst: (r) => onNumbers(r, "subgroupBroadcastFirst", r.value(0)),
  Broadcast(r) {
    const [value, id] = [r.value(0), laneOperand(r, 1)];
    return onNumbers(r, isBelow(id, 128) ? "subgroupBroadcast" : "subgroupShuffle", value, id);
  },
  Shuffle: (r) => onNumbers(r, "subgroupShuffle", r.value(0), laneOperand(r, 1)),
  ShuffleXor: shuffle("subgroupShuffleXor", "^"),
  ShuffleUp: shuffle("subgroupShuffleUp", "-"),
  ShuffleDown: shuffle("subgroupShuffleDown", "+"),
  QuadBroadcast(r) {
    const [value, id] = [r.value(0), laneOperand(r, 1)];
    if (isBelow(id, 4)) return onNumbers(r, "quadBroadcast", value, id);
    return onNumbers(r, "subgroupShuffle", value, r.op("|", r.op("&", r.lane(), r.constant(u32, ~3 >>> 0)), id));
  },
  QuadSwap(r) {
    const name = (["quadSwapX", "quadSwapY", "quadSwapDiagonal"] as const)[r.known(1, "a direction")];
    if (!name) throw r.malformed("the direction is not 0, 1 or 2");
    return onNumbers(r, name, r.value(0));
  },
  InverseBallot: (r) => bitAt(r, ballotOperand(r, 0), r.lane()),
  BallotBitExtract: (r) => bitAt(r, ballotOperand(r, 0), laneOperand(r, 1)),
  BallotBitCount(r, type) {
    const operation = r.operand(0);
    if (operation > GroupOperation.ExclusiveScan) throw r.malformed("its group operation is not a reduction or a scan");
    const own = operation === GroupOperation.Reduce ? r.subgroupInput("subgroup_size") : r.lane();
    const limit = operation === GroupOperation.InclusiveScan ? r.op("+", own, r.constant(u32, 1)) : own;
    const counts = r.op("countOneBits", lanesBefore(r, ballotOperand(r, 1), limit));
    return r.asResult(r.op("dot", counts, r.constant(vec4u, 1)), type);
  },
  BallotFindLSB: (r, type) => findLane(r, type, "firstTrailingBit", "min"),
  BallotFindMSB: (r, type) => findLane(r, type, "firstLeadingBit", "max"),
};

/** The value of one of the built-in masks, such as SubgroupLtMask: the lanes from `from` up to `to`. */
export function laneMask(r: Lifter, from: Expression, to: Expression): Expression {
  const all = r.constant(vec4u, 0xffffffff);
  return r.op("^", lanesBefore(r, all, to), lanesBefore(r, all, from));
}
