/** Atomics and barriers. */
import {
  type AddressSpace,
  atomicOf,
  type Builtin,
  type BuiltinName,
  builtinNamed,
  type Expression,
  i32,
  make,
  node,
  type Ordering,
  type PointerType,
  pointerTo,
  type ScalarType,
  Semantics,
  type Type,
  u32,
} from "@nanoshade/ir";
import { MemorySemantics, Op } from "@nanoshade/spirv-format";
import { integerOf, type Meaning } from "./arithmetic.ts";
import type { Act, Lift, Lifter } from "./lifter.ts";
import { normalized, Sides, scopeAt, semanticsAt, sidesOf } from "./ordering.ts";

/** The builtin with the scope and the semantics of the current atomic, if they are not those that WGSL gives it. */
function ordered(r: Lifter, builtin: Builtin, space: AddressSpace): Builtin {
  const scope = scopeAt(r, 1);
  const given = semanticsAt(r, 2);
  const onFailure = r.opcode === Op.AtomicCompareExchange ? semanticsAt(r, 3) : undefined;
  const isUsual = scope === (space === "workgroup" ? "workgroup" : "device");
  if (isUsual && given === 0 && !onFailure) return builtin;
  const sides = r.opcode === Op.AtomicLoad ? Sides.Acquire : r.opcode === Op.AtomicStore ? Sides.Release : Sides.Both;
  // A compare-exchange that fails only loads, and may promise no more than one that succeeds.
  const all = given | (onFailure ?? 0);
  const ordering = {
    scope,
    semantics: normalized(all, sidesOf(all) & sides, scope),
    onFailure:
      onFailure === undefined
        ? undefined
        : normalized(onFailure | (all & MemorySemantics.Volatile), sidesOf(onFailure) & Sides.Acquire, scope),
  };
  return builtin.qualified({ ordering });
}

/** Applies an atomic builtin to the first operand. SPIR-V's atomics work on plain integers, so the pointer is cast. */
function atomic(r: Lifter, builtin: Builtin, values: readonly Expression[], integer?: ScalarType): Expression {
  const pointer = r.pointer(0);
  const { element, space, access } = pointer.type as PointerType;
  if (element !== i32 && element !== u32) throw r.unsupported(`an atomic operation on ${element.name}`);
  if (access === "read" || (space !== "storage" && space !== "workgroup")) {
    throw r.malformed(`an atomic operation cannot be on ${pointer.type.name}`);
  }
  const scalar = integer ?? element;
  const cast = node("bitcast", pointerTo(atomicOf(scalar), space, access), undefined, [pointer], r.span);
  return r.apply(ordered(r, builtin, space), [cast, ...values.map((value) => r.as(value, scalar))]);
}

export function liftAtomic({ builtin, scalars }: Meaning): Lift {
  const integer = integerOf(scalars);
  return (r, type) => r.asResult(atomic(r, builtin, builtin.name === "atomicLoad" ? [] : [r.value(3)], integer), type);
}

const step =
  (name: "atomicAdd" | "atomicSub"): Lift =>
  (r: Lifter, type: Type) =>
    r.asResult(atomic(r, builtinNamed(name), [r.constant(u32, 1)]), type);

export const ATOMICS: Readonly<Record<string, Lift>> = {
  AtomicIIncrement: step("atomicAdd"),
  AtomicIDecrement: step("atomicSub"),
  AtomicCompareExchange: (r) =>
    make.member(atomic(r, builtinNamed("atomicCompareExchangeWeak"), [r.value(5), r.value(4)]), 0),
};

/** The ordering of the current barrier, whose memory scope and semantics are its last operands. */
function barrierOrdering(r: Lifter, position: number): Ordering {
  const scope = scopeAt(r, position);
  const semantics = semanticsAt(r, position + 1) & ~MemorySemantics.Volatile;
  // Old compilers named a barrier's memory and no order, and meant both sides.
  return { scope, semantics: normalized(semantics, sidesOf(semantics) || Sides.Both, scope) };
}

function barrier(r: Lifter, name: BuiltinName, ordering: Ordering): void {
  r.evaluate(r.apply(builtinNamed(name).qualified({ ordering }), []));
}

export const SYNCHRONIZATION_ACTS: Readonly<Record<string, Act>> = {
  AtomicStore: (r) => r.evaluate(atomic(r, builtinNamed("atomicStore"), [r.value(3)])),
  ControlBarrier(r) {
    const waiting = scopeAt(r, 0);
    if (waiting !== "workgroup" && waiting !== "subgroup") throw r.unsupported(`a control barrier of ${waiting} scope`);
    const ordering = barrierOrdering(r, 1);
    const isUsual =
      ordering.scope === "workgroup" && ordering.semantics === (Semantics.AcquireRelease | Semantics.Workgroup);
    if (waiting === "subgroup") barrier(r, "subgroupBarrier", ordering);
    else if (isUsual) r.evaluate(r.op("workgroupBarrier"));
    else barrier(r, "controlBarrier", ordering);
  },
  MemoryBarrier(r) {
    const ordering = barrierOrdering(r, 0);
    if (ordering.semantics !== 0) barrier(r, "memoryBarrier", ordering);
  },
};
