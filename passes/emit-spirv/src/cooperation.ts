/** Builtins through which invocations work together: atomics, barriers, and subgroup and quad operations. */
import { type AtomicType, type BuiltinCall, bool, i32, type PointerType, scalarOf, u32, voidType } from "@nanoshade/ir";
import { GroupOperation, MemorySemantics, Op, Scope } from "@nanoshade/spirv";
import type { Code } from "./code.ts";
import { instructionFor } from "./instructions.ts";

export function emitAtomic(code: Code, { op, type, args }: BuiltinCall): number {
  const [pointer, ...values] = args.map((arg) => code.expression(arg));
  const { space, element } = args[0].type as PointerType;
  const scalar = (element as AtomicType).element;
  const opcode = instructionFor(op, scalar);
  const relaxed = code.module.u32(MemorySemantics.Relaxed);
  const operands = [pointer, code.module.u32(space === "workgroup" ? Scope.Workgroup : Scope.Device), relaxed];
  if (type === voidType) {
    code.act(opcode, [...operands, ...values]);
    return 0;
  }
  if (opcode !== Op.AtomicCompareExchange) return code.value(opcode, type, [...operands, ...values]);
  const [expected, replacement] = values;
  const old = code.value(opcode, scalar, [...operands, relaxed, replacement, expected]);
  return code.value(Op.CompositeConstruct, type, [old, code.value(Op.IEqual, bool, [old, expected])]);
}

export function emitBarrier(code: Code, { op: { name } }: BuiltinCall): number {
  const { module } = code;
  let memory: number = MemorySemantics.WorkgroupMemory;
  if (name !== "workgroupBarrier") {
    memory = name === "storageBarrier" ? MemorySemantics.UniformMemory : MemorySemantics.ImageMemory;
    module.synchronized[name === "storageBarrier" ? "storage" : "handle"] = true;
  }
  const scope = module.u32(Scope.Workgroup);
  code.act(Op.ControlBarrier, [scope, scope, module.u32(MemorySemantics.AcquireRelease | memory)]);
  return 0;
}

const QUAD_SWAPS = ["quadSwapX", "quadSwapY", "quadSwapDiagonal"];

export function emitSubgroupOperation(code: Code, { op, type, args }: BuiltinCall): number {
  const { module } = code;
  const opcode = instructionFor(op, scalarOf(type));
  const operands = [module.u32(Scope.Subgroup)];
  if (opcode >= Op.GroupNonUniformIAdd && opcode <= Op.GroupNonUniformBitwiseXor) {
    const scan = op.name.includes("Inclusive") ? GroupOperation.InclusiveScan : GroupOperation.ExclusiveScan;
    operands.push(op.name.includes("clusive") ? scan : GroupOperation.Reduce);
  }
  const [value, id] = args;
  if (value) operands.push(code.expression(value));
  // The id of an invocation must be unsigned, and for a broadcast it must stay a constant.
  if (id?.kind === "constant") operands.push(module.u32((id.op.value as number) >>> 0));
  else if (id)
    operands.push(id.type === i32 ? code.value(Op.Bitcast, u32, [code.expression(id)]) : code.expression(id));
  if (opcode === Op.GroupNonUniformQuadSwap) operands.push(module.u32(QUAD_SWAPS.indexOf(op.name)));
  return code.value(opcode, type, operands);
}
