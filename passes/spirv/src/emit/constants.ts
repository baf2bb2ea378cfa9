import {
  type BuiltinCall,
  bool,
  builtinNamed,
  type Expression,
  i32,
  isComposite,
  neededGuard,
  type Override,
  partType,
  type ScalarType,
  type Sym,
  scalarOf,
  scalarToBits,
  type Type,
  u32,
  type Value,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import { Decoration, Op } from "@nanoshade/spirv-format";
import { instructionFor } from "./instructions.ts";
import { TypeEmitter } from "./types.ts";

/** An instruction has at most 65,535 words. */
const MAX_PARTS = 65_532;

export function requireListable(type: Type, parts: number, span?: Span): void {
  if (parts > MAX_PARTS)
    throw new SourceError("limit", `SPIR-V cannot make ${type.name} from more than ${MAX_PARTS} parts`, span);
}

/** Declares constants and specialization constants. */
export class ConstantEmitter extends TypeEmitter {
  private readonly overrides = new Map<Sym, number>();
  /** Small indices are most of the constants in a shader. */
  private readonly smallU32s: number[] = new Array(16).fill(0);
  /** One table can be an element of another many times over. */
  private readonly aggregates = new Map<Value, number>();
  /** The negative integers, by id. */
  private negatives: Map<number, number> | undefined;

  u32(value: number): number {
    if (value >= this.smallU32s.length) return this.constant(u32, value);
    this.smallU32s[value] ||= this.constant(u32, value);
    return this.smallU32s[value];
  }

  /** An access chain cannot have a negative constant, even in code that never runs. */
  asIndex(id: number): number {
    const negative = this.negatives?.get(id);
    return negative ? this.u32(negative >>> 0) : id;
  }

  constant(type: Type, value: Value, span?: Span): number {
    const { writer } = this;
    if (!isComposite(value)) {
      if (type === bool) return writer.declare(value ? Op.ConstantTrue : Op.ConstantFalse, this.type(type), []);
      const id = writer.declare(Op.Constant, this.type(type), [scalarToBits(value as number, type as ScalarType) | 0]);
      if (type === i32 && (value as number) < 0) this.negatives = (this.negatives ?? new Map()).set(id, value);
      return id;
    }
    if (value.length === 0) return writer.declare(Op.ConstantNull, this.type(type), []);
    const known = type.kind === "array" || type.kind === "struct" ? this.aggregates.get(value) : undefined;
    if (known) return known;
    requireListable(type, value.length, span);
    const parts = value.map((part, i) => this.constant(partType(type, i), part, span));
    const id = writer.declare(Op.ConstantComposite, this.type(type), parts);
    if (type.kind === "array" || type.kind === "struct") this.aggregates.set(value, id);
    return id;
  }

  override(symbol: Sym): number {
    return this.overrides.get(symbol) as number;
  }

  declareOverride({ symbol, name, id: specId, initializer, derived }: Override): void {
    const { writer } = this;
    const value = initializer as Expression;
    if (derived || value.kind !== "constant") {
      this.overrides.set(symbol, this.specialized(value));
      return;
    }
    const type = symbol.type as ScalarType;
    const number = value.op.value as number;
    const [opcode, operands] =
      type === bool
        ? [number ? Op.SpecConstantTrue : Op.SpecConstantFalse, []]
        : [Op.SpecConstant, [scalarToBits(number, type)]];
    const id = writer.value(writer.declarations, opcode, this.type(type), operands);
    writer.decorate(id, Decoration.SpecId, specId as number);
    this.name(id, name);
    this.overrides.set(symbol, id);
  }

  /** A constant that is computed when a pipeline is created. The expression must pass `isSpecializable`. */
  specialized(node: Expression): number {
    if (node.kind === "constant") return this.constant(node.type, node.op.value, node.span);
    if (node.kind === "value") return this.override(node.op);
    const args = node.args.map((arg) => this.specialized(arg));
    if (node.kind === "logical") return this.specializedOp(node.op === "&&" ? Op.LogicalAnd : Op.LogicalOr, bool, args);
    if (node.kind !== "builtin")
      return this.specializedConversion(args[0], (node.args[0] as Expression).type, node.type);
    const guard = neededGuard(node);
    if (guard === "division" || guard === "shift") args[1] = this.harmlessOperand(node, args[0], args[1]);
    return this.specializedBuiltin(node, args);
  }

  protected specializedConversion(value: number, from: Type, to: Type): number {
    if (from === to) return value;
    if (from === bool) return this.specializedOp(Op.Select, to, [value, this.constant(to, 1), this.constant(to, 0)]);
    // A shader cannot bitcast here, but a sum may have another signedness than its terms.
    return this.specializedOp(to === bool ? Op.INotEqual : Op.IAdd, to, [value, this.constant(from, 0)]);
  }

  /**
   * SPIR-V computes every constant: the side of an `&&` that is ruled out, and the default of an override that is set.
   * So a divisor or a shift that would leave the result undefined is replaced.
   */
  private harmlessOperand({ op, type }: BuiltinCall, left: number, right: number): number {
    if (op.guard === "shift") return this.specializedOp(Op.BitwiseAnd, u32, [right, this.u32(31)]);
    const is = (value: number, number: number): number =>
      this.specializedOp(Op.IEqual, bool, [value, this.constant(type, number)]);
    let fails = is(right, 0);
    if (type === i32) {
      const overflows = this.specializedOp(Op.LogicalAnd, bool, [is(left, -(2 ** 31)), is(right, -1)]);
      fails = this.specializedOp(Op.LogicalOr, bool, [fails, overflows]);
    }
    return this.specializedOp(Op.Select, type, [fails, this.constant(type, 1), right]);
  }

  private specializedOp(opcode: number, type: Type, operands: readonly number[]): number {
    return this.writer.declare(Op.SpecConstantOp, this.type(type), [opcode, ...operands]);
  }

  private specializedBuiltin({ op, type, args }: BuiltinCall, operands: readonly number[]): number {
    const scalar = scalarOf(args[0].type);
    const [a, b, c] = operands;
    const apply = (name: "<" | "/" | "*" | "-", x: number, y: number): number =>
      this.specializedOp(instructionFor(builtinNamed(name), scalar), name === "<" ? bool : type, [x, y]);
    const select = (condition: number, x: number, y: number): number =>
      this.specializedOp(Op.Select, type, [condition, x, y]);
    const min = (x: number, y: number): number => select(apply("<", x, y), x, y);
    const max = (x: number, y: number): number => select(apply("<", x, y), y, x);
    switch (op.name) {
      case "select":
        return select(c, b, a);
      case "min":
        return min(a, b);
      case "max":
        return max(a, b);
      case "clamp":
        return min(max(a, b), c);
      case "%":
        return apply("-", a, apply("*", apply("/", a, b), b));
      default:
        return this.specializedOp(instructionFor(op, scalar), type, operands);
    }
  }
}
