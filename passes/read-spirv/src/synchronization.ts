/** Atomics and barriers. */
import {
  atomicOf,
  type Builtin,
  builtinNamed,
  type Expression,
  i32,
  make,
  node,
  type PointerType,
  pointerTo,
  type ScalarType,
  type Type,
  u32,
} from "@nanoshade/ir";
import { MemorySemantics, Op, Scope } from "@nanoshade/spirv";
import { integerOf, type Meaning } from "./arithmetic.ts";
import { enumerantName } from "./cursor.ts";
import type { Act, Lift, Lifter } from "./lifter.ts";
import { isFiller } from "./operands.ts";

const ORDERINGS =
  MemorySemantics.Acquire |
  MemorySemantics.Release |
  MemorySemantics.AcquireRelease |
  MemorySemantics.SequentiallyConsistent;

const BARRIERS = [
  [MemorySemantics.WorkgroupMemory, "workgroupBarrier"],
  [MemorySemantics.UniformMemory, "storageBarrier"],
  [MemorySemantics.ImageMemory, "textureBarrier"],
] as const;

const DEVICE_MEMORY = MemorySemantics.UniformMemory | MemorySemantics.ImageMemory;
const MEMORY = DEVICE_MEMORY | MemorySemantics.WorkgroupMemory;

/** Applies an atomic builtin to the first operand. SPIR-V's atomics work on plain integers, so the pointer is cast. */
function atomic(r: Lifter, builtin: Builtin, values: readonly Expression[], integer?: ScalarType): Expression {
  const pointer = r.pointer(0);
  const { element, space, access } = pointer.type as PointerType;
  if (element !== i32 && element !== u32) throw r.unsupported(`an atomic operation on ${element.name}`);
  if (access === "read" || (space !== "storage" && space !== "workgroup")) {
    throw r.malformed(`an atomic operation cannot be on ${pointer.type.name}`);
  }
  const semantics = r.value(2);
  if (
    semantics.kind !== "constant" ||
    ((semantics.op.value as number) & ORDERINGS && (semantics.op.value as number) & MEMORY)
  ) {
    r.warn({ code: "memory-order", message: "WGSL's atomics are relaxed, so this one does not order other accesses" });
  }
  const scalar = integer ?? element;
  const cast = node("bitcast", pointerTo(atomicOf(scalar), space, access), undefined, [pointer], r.span);
  return r.apply(builtin, [cast, ...values.map((value) => r.as(value, scalar))]);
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

function barrier(r: Lifter, semantics: number): void {
  for (const [bit, name] of BARRIERS)
    if ((semantics & MEMORY || MemorySemantics.WorkgroupMemory) & bit) r.evaluate(r.op(name));
  r.fences = 0;
}

/** The memory semantics of the current barrier, whose memory scope is the operand before them. */
function semanticsAt(r: Lifter, position: number): number {
  const [scope, semantics] = [r.known(position - 1, "a scope"), r.known(position, "a barrier's semantics")];
  if (semantics & DEVICE_MEMORY && (scope <= Scope.Device || scope === Scope.QueueFamily)) {
    r.warn({ code: "memory-scope", message: "WGSL's barriers order memory only within a workgroup, not the device" });
  }
  return semantics;
}

function precedesBarrier({ words, end }: Lifter): boolean {
  let at = end;
  while (isFiller(words[at] & 0xffff)) at += words[at] >>> 16;
  return (words[at] & 0xffff) === Op.ControlBarrier || (words[at] & 0xffff) === Op.MemoryBarrier;
}

export const SYNCHRONIZATION_ACTS: Readonly<Record<string, Act>> = {
  AtomicStore: (r) => r.evaluate(atomic(r, builtinNamed("atomicStore"), [r.value(3)])),
  ControlBarrier(r) {
    const scope = r.known(0, "a scope");
    if (scope !== Scope.Workgroup) throw r.unsupported(`a control barrier of ${enumerantName("Scope", scope)} scope`);
    barrier(r, r.fences | semanticsAt(r, 2));
  },
  // WGSL has no barrier for memory alone. One that also waits is stronger, if all invocations reach it.
  MemoryBarrier(r) {
    r.fences |= semanticsAt(r, 1);
    if (!precedesBarrier(r) && r.fences & MEMORY) barrier(r, r.fences);
  },
};
