/** The expressions and simple statements that Tree and Graph share. */
import type { Call, Expression, FunctionHeader, Index, Instruction, Logical, PointerType, Sym } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import { type ListLayout, partPosition } from "../layout.ts";
import type { Operand } from "../machine/assembler.ts";
import { Code, ZERO } from "../machine/code.ts";
import { bitcast, convert } from "../operations/conversions.ts";
import {
  concatenate,
  elementPlace,
  gather,
  inRegisters,
  load,
  type Place,
  packPointer,
  partPlace,
  REGISTERS,
  store,
  unpackPointer,
} from "../operations/places.ts";
import { compileView } from "./buffer-views.ts";
import { compileBuiltin } from "./builtins.ts";
import { isShared, ModuleCompiler } from "./module.ts";

/** Where a function starts, and where it finds its arguments and leaves its result. */
export interface Frame {
  readonly label: number;
  readonly parameters: readonly Operand[];
  readonly result: Operand;
}

export abstract class ExpressionCompiler extends ModuleCompiler {
  /** The functions that have been called so far. */
  protected readonly frames = new Map<Sym, Frame>();

  protected abstract functionOf(symbol: Sym): FunctionHeader;

  operand(expression: Expression): Operand {
    return { at: this.value(expression), layout: this.layoutOf(expression.type) };
  }

  /**
   * Like `value`, for a value that is used up before anything is stored. That of a variable then needs no copy.
   */
  borrowed(expression: Expression): number {
    if (expression.kind !== "load") return this.value(expression);
    const place = this.place(expression.args[0]);
    this.asm.origin = expression.span;
    return place.region === REGISTERS && place.base === ZERO ? place.offset : load(this.asm, place);
  }

  value(expression: Expression): number {
    const { asm } = this;
    if (expression.type.kind === "pointer") return packPointer(asm, this.place(expression));
    switch (expression.kind) {
      case "constant":
        return this.constant(expression.type, expression.op.value);
      case "value":
        return this.values.get(expression.op) ?? this.override(expression.op);
      case "load": {
        const place = this.place(expression.args[0]);
        asm.origin = expression.span;
        return load(asm, place);
      }
      case "member":
        return this.value(expression.args[0]) + partPosition(this.layoutOf(expression.args[0].type), expression.op);
      case "index":
        return load(asm, this.element(inRegisters(this.operand(expression.args[0])), expression));
      case "swizzle": {
        const vector = this.value(expression.args[0]);
        return gather(
          asm,
          expression.op.map((component) => vector + component),
        );
      }
      case "construct": {
        const parts = expression.args.map((arg) => this.operand(arg));
        const { scalars } = this.layoutOf(expression.type);
        const isSplat = parts.length === 1 && parts[0].layout.scalars < scalars;
        return isSplat ? gather(asm, new Array(scalars).fill(parts[0].at)) : concatenate(asm, parts);
      }
      case "convert": {
        const operand = this.operand(expression.args[0]);
        asm.origin = expression.span;
        return convert(asm, this.layoutOf(expression.type), operand, expression.op === "guarded");
      }
      case "bitcast":
        return bitcast(asm, this.layoutOf(expression.type), this.operand(expression.args[0]));
      case "builtin":
        return compileBuiltin(this, expression);
      case "logical":
        return this.logical(expression);
      default:
        return this.call(expression as Call);
    }
  }

  /** Emits an expression whose type is a pointer. */
  place(expression: Expression): Place {
    switch (expression.kind) {
      case "variable":
        return this.variable(expression.op);
      case "member":
        return partPlace(this.place(expression.args[0]), expression.op);
      case "index":
        return this.element(this.place(expression.args[0]), expression);
      case "view":
        return compileView(this, expression);
      case "bitcast":
        return { ...this.place(expression.args[0]), layout: this.layoutOf((expression.type as PointerType).element) };
      default: {
        const symbol = expression.op as Sym;
        const type = expression.type as PointerType;
        const at = this.values.get(symbol) as number;
        return this.places.get(symbol) ?? unpackPointer(at, isShared(type), this.layoutOf(type.element));
      }
    }
  }

  protected instruction(instruction: Instruction): void {
    const { asm } = this;
    switch (instruction.kind) {
      case "let":
        if (instruction.op.type.kind === "pointer") this.places.set(instruction.op, this.place(instruction.args[0]));
        else this.values.set(instruction.op, this.value(instruction.args[0]));
        break;
      case "store":
        this.assign(this.place(instruction.args[0]), instruction.args[1], instruction.span);
        break;
      case "evaluate":
        this.value(instruction.args[0]);
        break;
      case "discard":
        asm.emit(Code.Discard, 0, instruction.op ? 1 : 0);
    }
  }

  protected assign(place: Place, expression: Expression, span: Span): void {
    const { asm } = this;
    const value = this.borrowed(expression);
    asm.origin = span;
    const isScalarVariable = place.region === REGISTERS && place.base === ZERO && place.layout.kind === "scalar";
    if (isScalarVariable) this.setRegister(place.offset, expression, value);
    else store(asm, place, value);
  }

  /** Nothing else needs the result of an operation that was just emitted, so it can be computed in place. */
  private setRegister(to: number, expression: Expression, value: number): void {
    const isNew = expression.kind === "builtin" && expression.op.isConst;
    if (!(isNew && this.asm.redirect(value, to))) this.asm.move(to, value, 1);
  }

  /** Emits the condition of a branch, or the selector of a switch. */
  protected condition(expression: Expression): number {
    const at = this.borrowed(expression);
    this.asm.origin = expression.span;
    return at;
  }

  protected frameOf(symbol: Sym): Frame {
    let frame = this.frames.get(symbol);
    if (!frame) {
      const fresh = ({ type }: Sym): Operand => this.asm.fresh(this.layoutOf(type));
      const parameters = this.functionOf(symbol).parameters.map((parameter) => fresh(parameter.symbol));
      frame = { label: this.asm.label(), parameters, result: fresh(symbol) };
      this.frames.set(symbol, frame);
    }
    return frame;
  }

  private element(list: Place, { op, args: [, index], span }: Index): Place {
    const position = index.kind === "constant" ? Number(index.op.value) : -1;
    // Every array has at least one element.
    if (position >= 0 && position < ((list.layout as ListLayout).count || 1)) return partPlace(list, position);
    const at = this.borrowed(index);
    this.asm.origin = span;
    return elementPlace(this.asm, list, at, op === "guarded");
  }

  private logical({ op, args: [left, right] }: Logical): number {
    const { asm } = this;
    const result = asm.allocate(1);
    this.setRegister(result, left, this.condition(left));
    const [undecided, end] = [asm.label(), asm.label()];
    asm.branch(result, op === "&&" ? undecided : end, op === "&&" ? end : undecided);
    asm.mark(undecided);
    this.setRegister(result, right, this.value(right));
    asm.mark(end);
    return result;
  }

  private call({ op, args, span }: Call): number {
    const { asm } = this;
    // An argument may call the same function, so none is put in place until all are known.
    const values = args.map((arg) => this.value(arg));
    const { label, parameters, result } = this.frameOf(op);
    asm.origin = span;
    for (const [i, { at, layout }] of parameters.entries()) asm.move(at, values[i], layout.scalars);
    asm.emit(Code.Call, label);
    return asm.snapshot(result.at, result.layout.scalars);
  }
}
