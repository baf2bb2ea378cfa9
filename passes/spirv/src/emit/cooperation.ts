/** Builtins through which invocations work together: atomics, barriers, and subgroup and quad operations. */
import {
  type AtomicType,
  type BuiltinCall,
  bool,
  i32,
  type Ordering,
  orderingOf,
  type PointerType,
  type Reduction,
  scalarOf,
  storedType,
  type Type,
  u32,
  voidType,
} from "@nanoshade/ir";
import { MemorySemantics, Op, Scope } from "@nanoshade/spirv-format";
import { SCANS } from "../spellings.ts";
import type { Code } from "./code.ts";
import { instructionFor } from "./instructions.ts";
import { scopeId } from "./memory-model.ts";

export function emitAtomic(code: Code, { op, type, args }: BuiltinCall): number {
  // SPIR-V's atomics work on plain integers, and take their signedness from the opcode, so a cast needs no code.
  const target = args[0].kind === "bitcast" ? args[0].args[0] : args[0];
  const { space, element } = target.type as PointerType;
  const stored = element.kind === "atomic" ? element.element : element;
  const scalar = (storedType(args[0].type) as AtomicType).element;
  const cast = (id: number, to: Type): number => (stored === scalar ? id : code.value(Op.Bitcast, to, [id]));
  const pointer = code.expression(target);
  const values = args.slice(1).map((arg) => cast(code.expression(arg), stored));
  const opcode = instructionFor(op, scalar);
  const { module } = code;
  const ordering = op.qualifiers?.ordering;
  const semantics = module.u32(ordering?.semantics ?? MemorySemantics.Relaxed);
  const operands = [pointer, scopeId(module, ordering?.scope ?? (space === "workgroup" ? space : "device")), semantics];
  if (type === voidType) {
    code.act(opcode, [...operands, ...values]);
    return 0;
  }
  if (opcode !== Op.AtomicCompareExchange) return cast(code.value(opcode, stored, [...operands, ...values]), type);
  const [expected, replacement] = values;
  const old = code.value(opcode, stored, [
    ...operands,
    module.u32(ordering?.onFailure ?? MemorySemantics.Relaxed),
    replacement,
    expected,
  ]);
  return code.value(Op.CompositeConstruct, type, [cast(old, scalar), code.value(Op.IEqual, bool, [old, expected])]);
}

export function emitBarrier(code: Code, { op }: BuiltinCall): number {
  const { orders } = op.row;
  const { module } = code;
  let memory: number = MemorySemantics.WorkgroupMemory;
  if (orders !== "workgroup") {
    memory = orders === "storage" ? MemorySemantics.UniformMemory : MemorySemantics.ImageMemory;
    module.synchronized[orders === "storage" ? "storage" : "handle"] = true;
  }
  const scope = module.u32(Scope.Workgroup);
  code.act(Op.ControlBarrier, [scope, scope, module.u32(MemorySemantics.AcquireRelease | memory)]);
  return 0;
}

/** A barrier that was read from SPIR-V, with the scope and the semantics that it had. */
export function emitOrderedBarrier(code: Code, call: BuiltinCall): number {
  const { module } = code;
  const { scope, semantics } = orderingOf(call) as Ordering;
  const operands = [scopeId(module, scope), module.u32(semantics)];
  const { collective } = call.op.row;
  if (!collective) code.act(Op.MemoryBarrier, operands);
  else code.act(Op.ControlBarrier, [scopeId(module, collective === "barrier" ? "workgroup" : "subgroup"), ...operands]);
  return 0;
}

export function emitSubgroupOperation(code: Code, { op, type, args }: BuiltinCall): number {
  const { module } = code;
  const opcode = instructionFor(op, scalarOf(type));
  const operands = [module.u32(Scope.Subgroup)];
  if (opcode >= Op.GroupNonUniformIAdd && opcode <= Op.GroupNonUniformBitwiseXor) {
    operands.push(SCANS.indexOf((op.row.reduction as Reduction).scan));
  }
  const [value, id] = args;
  if (value) operands.push(code.expression(value));
  // The id of an invocation must be unsigned, and for a broadcast it must stay a constant.
  if (id?.kind === "constant") operands.push(module.u32((id.op.value as number) >>> 0));
  else if (id)
    operands.push(id.type === i32 ? code.value(Op.Bitcast, u32, [code.expression(id)]) : code.expression(id));
  if (opcode === Op.GroupNonUniformQuadSwap) operands.push(module.u32(op.row.exchange?.direction as number));
  return code.value(opcode, type, operands);
}
