import { NO_SPAN, type Span } from "@nanoshade/pipeline";
import { type ConstantValue, checkedValue } from "../build/constants.ts";
import type { Builtin } from "../builtins/builtin.ts";
import { resolveOverload } from "../builtins/overload.ts";
import { type BuiltinName, builtinNamed } from "../builtins/table.ts";
import type { Tree } from "../module.ts";
import { Sym } from "../symbol.ts";
import { isNumeric, scalarOf, u32, withScalar } from "../types/numeric.ts";
import { isHandle, pointerTo, type ScalarType, storedType, type Type } from "../types/type.ts";
import { arithmeticOf } from "../values/arithmetic.ts";
import { splat } from "../values/value.ts";
import { fold } from "./fold.ts";
import * as make from "./make.ts";
import { type Block, type Constant, type Expression, node, type Safety, type Statement, withArgs } from "./node.ts";

/** A plain number takes the type of the first operand that is an expression, or is a u32 where it counts places. */
export type Operand = Expression | number;

/** The type of a plain number beside an operand of another type. */
function numberType({ row: { guard }, name }: Builtin, position: number, beside: Type): Type {
  if (guard === "shift" && position === 1) return withScalar(beside, u32);
  if (guard === "bit-range" && position >= (name === "insertBits" ? 2 : 1)) return u32;
  if (beside.kind === "matrix") return beside.scalar;
  return beside.kind === "pointer" && beside.element.kind === "atomic" ? beside.element.element : beside;
}

/**
 * Makes well-typed nodes. A method that makes a statement adds it to the block being built. One that makes an
 * expression only returns it: nothing is evaluated until a statement uses it, and then once for each use.
 */
export class Builder {
  /** Where new nodes say that they come from. */
  span: Span = NO_SPAN;
  /** Set by a call to a function that a template made. It adds to a module those that the module lacks. */
  addHelpers?: ((tree: Tree) => Tree) | undefined = undefined;
  /** The statements of the blocks being built, innermost last. */
  protected readonly pending: Statement[] = [];

  /** A composite lists its parts. One number makes a scalar, or fills every place of a vector or a matrix. */
  constant(type: Type, value: ConstantValue): Constant {
    if (typeof value !== "number" || !isNumeric(type)) return make.constant(type, checkedValue(type, value), this.span);
    return make.constant(type, splat(type, arithmeticOf(scalarOf(type), false).round(value)), this.span);
  }

  u32(value: number): Constant {
    return this.constant(u32, value);
  }

  zero(type: Type): Constant {
    return make.zero(type, this.span);
  }

  /** A pointer to a variable, or the value of any other symbol. */
  use(symbol: Sym): Expression {
    return make.use(symbol, this.span);
  }

  load(pointer: Expression): Expression {
    return make.load(pointer, this.span);
  }

  /** A member, component, column or element at a fixed position, of a value or through a pointer. */
  part(base: Expression, position: number): Expression {
    const { kind } = storedType(base.type);
    if (kind === "struct" || kind === "vector") return fold(make.member(base, position, this.span));
    return this.index(base, this.u32(position));
  }

  index(base: Expression, position: Expression, safety: Safety = "guarded"): Expression {
    return fold(make.index(base, position, safety, this.span));
  }

  swizzle(vector: Expression, components: readonly number[]): Expression {
    return fold(make.swizzle(vector, components, this.span));
  }

  construct(type: Type, parts: readonly Expression[]): Expression {
    return fold(node("construct", type, undefined, parts, this.span));
  }

  /** Repeats a scalar to fill a vector type. Anything else is returned as it is. */
  splat(value: Expression, type: Type): Expression {
    return value.type.kind === "scalar" && type.kind === "vector" ? this.construct(type, [value]) : value;
  }

  /** Converts each component to another scalar type. */
  convert(value: Expression, scalar: ScalarType, safety: Safety = "guarded"): Expression {
    const type = withScalar(value.type, scalar);
    return type === value.type ? value : fold(node("convert", type, safety, [value], this.span));
  }

  /** Applies an operator or a builtin function. */
  op(builtin: BuiltinName | Builtin, ...operands: Operand[]): Expression {
    const op = typeof builtin === "string" ? builtinNamed(builtin, operands.length) : builtin;
    const args = this.typedOperands(op, operands);
    const overload = resolveOverload(op, args);
    if (!overload) throw new TypeError(`'${op.name}' does not take (${args.map(({ type }) => type.name).join(", ")})`);
    return fold(node("builtin", overload.result, op, args, this.span));
  }

  /** As `op`, with a promise that the operands are in the range where no guard is needed. */
  unguarded(name: BuiltinName, ...operands: Operand[]): Expression {
    return this.op(builtinNamed(name, operands.length).unguarded, ...operands);
  }

  not(value: Expression): Expression {
    return this.op("!", value);
  }

  call(fn: Sym & Pick<Builder, "addHelpers">, args: readonly Expression[]): Expression {
    this.addHelpers ??= fn.addHelpers;
    return node("call", fn.type, fn, args, this.span);
  }

  emit(statement: Statement): void {
    this.pending.push(statement);
  }

  /** Evaluates an expression here, and gives its value. */
  let(value: Expression, name = "t"): Expression {
    const symbol = new Sym("let", name, value.type);
    this.emit(make.statement("let", symbol, [value], this.span));
    return this.use(symbol);
  }

  /** Evaluates an expression here, and gives one that means the same however often, and however late, it is used. */
  pin(value: Expression): Expression {
    const { kind, args } = value;
    if (kind === "constant" || kind === "value" || kind === "variable" || isHandle(value.type)) return value;
    if (value.type.kind !== "pointer") return this.let(value);
    const pinned = this.pinAll(args);
    return pinned.every((arg, i) => arg === args[i]) ? value : withArgs(value, pinned);
  }

  /** Pins several expressions, in order. */
  pinAll(values: readonly Expression[]): Expression[] {
    return values.map((value) => this.pin(value));
  }

  /** Declares a variable in memory, and gives a pointer to it. */
  variable(initializer: Expression, name = "v"): Expression {
    return this.declare("var", initializer, name);
  }

  /** Declares a variable that is only loaded and stored whole, and gives a pointer to it. In Graph it is a phi. */
  temporary(initializer: Expression, name = "t"): Expression {
    return this.declare("temporary", initializer, name);
  }

  store(pointer: Expression, value: Expression): void {
    this.emit(make.store(pointer, value, this.span));
  }

  /** Evaluates an expression for its effects. */
  evaluate(value: Expression): void {
    this.emit(make.statement("evaluate", undefined, [value], this.span));
  }

  /** Collects the statements that `build` adds into a block of their own. */
  block(build: () => void): Block {
    const start = this.pending.length;
    build();
    return make.block(this.pending.splice(start));
  }

  if(condition: Expression, accept: () => void, reject?: () => void): void {
    const { span } = this;
    const args = [condition, this.block(accept), reject ? this.block(reject) : make.EMPTY_BLOCK] as const;
    this.emit(make.statement("if", undefined, args, span));
  }

  loop(body: () => void, continuing?: () => void): void {
    const { span } = this;
    const args = [this.block(body), continuing ? this.block(continuing) : make.EMPTY_BLOCK] as const;
    this.emit(make.statement("loop", undefined, args, span));
  }

  /** `for (var i = start; i < end; i += step) { body(i) }`, over u32. */
  forRange(start: Expression, end: Expression, step: Operand, body: (i: Expression) => void): void {
    const counter = this.temporary(start, "i");
    this.loop(
      () => {
        this.emit(make.breakUnless(this.op("<", this.load(counter), end)));
        body(this.load(counter));
      },
      () => this.store(counter, this.op("+", this.load(counter), step)),
    );
  }

  return(value?: Expression): void {
    this.emit(make.statement("return", undefined, value ? [value] : make.NO_ARGS, this.span));
  }

  protected typedOperands(op: Builtin, operands: readonly Operand[]): Expression[] {
    return operands.map((operand, position) => {
      if (typeof operand !== "number") return operand;
      const { type } = operands.find((other) => typeof other !== "number") ?? { type: u32 };
      return this.constant(numberType(op, position, type), operand);
    });
  }

  private declare(kind: "var" | "temporary", initializer: Expression, name: string): Expression {
    const symbol = new Sym(kind, name, pointerTo(initializer.type, "function"));
    this.emit(make.statement("var", symbol, [initializer], this.span));
    return this.use(symbol);
  }
}
