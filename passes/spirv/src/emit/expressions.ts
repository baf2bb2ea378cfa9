import {
  type BuiltinCall,
  clampedIndex,
  type Expression,
  f32,
  isBufferSpace,
  type PointerType,
  type Sym,
  splat,
  type Type,
  vectorOf,
} from "@nanoshade/ir";
import { type ModuleWriter, Op } from "@nanoshade/spirv-format";
import { decorateFloats, emitArithmetic, emitConversion } from "./arithmetic.ts";
import type { Code } from "./code.ts";
import { requireListable } from "./constants.ts";
import { emitAtomic, emitBarrier, emitOrderedBarrier, emitSubgroupOperation } from "./cooperation.ts";
import { emitTextureCall } from "./images.ts";
import { instructionFor } from "./instructions.ts";
import { memoryOperands } from "./memory-model.ts";
import { isWrapped } from "./types.ts";
import type { VariableEmitter } from "./variables.ts";

function isBehindWrapper({ kind, type }: Expression): boolean {
  return kind === "variable" && isBufferSpace((type as PointerType).space) && isWrapped((type as PointerType).element);
}

function extended(words: number[], more: readonly number[]): number[] {
  for (let i = 0; i < more.length; i++) words.push(more[i]);
  return words;
}

/** Writes the expressions of one function. */
export class ExpressionEmitter implements Code {
  readonly module: VariableEmitter;
  /** The id of each value and variable that the function has declared, and of each global that it has used. */
  readonly ids = new Map<Sym, number>();
  readonly callees: Sym[] = [];
  protected readonly writer: ModuleWriter;
  private readonly functionId: (fn: Sym) => number;

  constructor(module: VariableEmitter, functionId: (fn: Sym) => number) {
    this.module = module;
    this.writer = module.writer;
    this.functionId = functionId;
  }

  value(opcode: number, type: Type, operands: number[]): number {
    const { writer } = this;
    if (opcode > 0) return writer.value(writer.code, opcode, this.module.type(type), operands);
    return writer.value(writer.code, Op.ExtInst, this.module.type(type), extended([writer.glsl(), -opcode], operands));
  }

  act(opcode: number, operands: readonly number[]): void {
    this.writer.add(this.writer.code, opcode, operands);
  }

  widened(node: Expression, count: number): number {
    if (count === 1 || node.type.kind !== "scalar") return this.expression(node);
    const type = vectorOf(node.type, count);
    if (node.kind === "constant") return this.module.constant(type, splat(type, node.op.value as number));
    return this.value(Op.CompositeConstruct, type, new Array(count).fill(this.expression(node)));
  }

  expression(node: Expression): number {
    const { type } = node;
    switch (node.kind) {
      case "value":
        return this.ids.get(node.op) ?? this.module.override(node.op);
      case "constant":
        return this.module.constant(type, node.op.value, node.span);
      case "load":
        return this.value(Op.Load, type, this.accessing(node.args[0], [this.expression(node.args[0])], false));
      case "builtin": {
        const id = node.op.isConst ? emitArithmetic(this, node) : this.runtimeBuiltin(node);
        if (node.op.qualifiers?.floatControls) decorateFloats(this, id, node.op.qualifiers.floatControls);
        return id;
      }
      case "variable":
        return isBehindWrapper(node) ? this.value(Op.AccessChain, type, this.path(node)) : this.variable(node);
      case "member":
      case "index": {
        if (type.kind === "pointer") return this.value(Op.AccessChain, type, this.path(node));
        const base = this.expression(node.args[0]);
        if (node.kind === "member") return this.value(Op.CompositeExtract, type, [base, node.op]);
        const index = node.args[1];
        if (index.kind !== "constant") return this.value(Op.VectorExtractDynamic, type, [base, this.expression(index)]);
        // An unguarded index may be out of bounds, but a literal one would make the module invalid.
        const position = clampedIndex(node.args[0].type, index.op.value as number);
        return this.value(Op.CompositeExtract, type, [base, position]);
      }
      case "swizzle": {
        const vector = this.expression(node.args[0]);
        return this.value(Op.VectorShuffle, type, extended([vector, vector], node.op));
      }
      case "construct":
        requireListable(type, node.args.length, node.span);
        if (type.kind === "vector" && node.args.length === 1) return this.widened(node.args[0], type.count);
        return this.value(Op.CompositeConstruct, type, this.expressions(node.args, []));
      case "convert":
        return emitConversion(this, node);
      case "bitcast":
        return this.value(Op.Bitcast, type, [this.expression(node.args[0])]);
      case "call":
        this.callees.push(node.op);
        return this.value(Op.FunctionCall, type, this.expressions(node.args, [this.functionId(node.op)]));
      case "logical":
      case "view":
        throw new Error(`SPIR-V has nothing like a '${node.kind}'`);
    }
  }

  /** The operands of a load or a store, followed by any that say how its memory is shared. */
  protected accessing(pointer: Expression, operands: number[], isWrite: boolean): number[] {
    return this.module.qualifiesAccesses ? extended(operands, memoryOperands(this.module, pointer, isWrite)) : operands;
  }

  private expressions(nodes: readonly Expression[], into: number[]): number[] {
    for (let i = 0; i < nodes.length; i++) into.push(this.expression(nodes[i]));
    return into;
  }

  /** The id of the variable itself, which for most buffers holds a wrapper around the value. */
  private variable(node: Expression): number {
    const symbol = node.op as Sym;
    let id = this.ids.get(symbol);
    if (id === undefined) {
      id = this.module.global(symbol);
      this.ids.set(symbol, id);
    }
    return id;
  }

  /** The operands of the one access chain that gives a pointer: its root, then its indices. */
  private path(pointer: Expression): number[] {
    if (pointer.kind !== "member" && pointer.kind !== "index") {
      return isBehindWrapper(pointer) ? [this.variable(pointer), this.module.u32(0)] : [this.expression(pointer)];
    }
    const { module } = this;
    const path = this.path(pointer.args[0]);
    path.push(pointer.kind === "member" ? module.u32(pointer.op) : module.asIndex(this.expression(pointer.args[1])));
    return path;
  }

  private runtimeBuiltin(call: BuiltinCall): number {
    const { op, type, args } = call;
    if (op.isTexture) return emitTextureCall(this, call);
    if (op.name === "arrayLength") {
      // The array is either the last member of a buffer's structure, or the only member of its wrapper.
      const [array] = args;
      const operands = array.kind === "member" ? [this.variable(array.args[0]), array.op] : [this.variable(array), 0];
      return this.value(Op.ArrayLength, type, operands);
    }
    if (op.row.foreign) return args.length === 0 ? emitOrderedBarrier(this, call) : emitArithmetic(this, call);
    switch (op.row.collective) {
      case "derivative":
        return this.value(instructionFor(op, f32), type, [this.expression(args[0])]);
      case "barrier":
        return emitBarrier(this, call);
      case "subgroup":
        return emitSubgroupOperation(this, call);
      default:
        return emitAtomic(this, call);
    }
  }
}
