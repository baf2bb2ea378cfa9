import {
  type Expression,
  i32,
  isConstructible,
  make,
  type Statement,
  storedType,
  type TreeFunction,
} from "@nanoshade/ir";
import { NO_SPAN, type Span } from "@nanoshade/pipeline";
import type { Operand } from "../machine/assembler.ts";
import type { Lane } from "../machine/lane.ts";
import { store } from "../operations/places.ts";
import { TreeCompiler } from "./tree.ts";

/** Compiles a Tree with a step after each statement that gives a value, which records it for one invocation. */
export class TracedCompiler extends TreeCompiler {
  /** Where each expression left its value, the last time that it was emitted. */
  private readonly registers = new Map<Expression, number>();

  override value(expression: Expression): number {
    const at = super.value(expression);
    this.registers.set(expression, at);
    return at;
  }

  /** Nothing is computed in place, so each value is still there when it is recorded. */
  override borrowed(expression: Expression): number {
    return this.value(expression);
  }

  protected override body(fn: TreeFunction): void {
    for (const { symbol } of fn.parameters) this.recordValue(symbol.name, make.use(symbol, symbol.span), symbol.span);
    super.body(fn);
  }

  protected override statement(statement: Statement): void {
    const { span } = statement;
    if (statement.kind === "store") {
      const [pointer, value] = statement.args;
      const place = this.place(pointer);
      const name = this.spelling(pointer);
      const operand = this.operand(value);
      this.record(name, operand, span);
      store(this.asm, place, operand.at);
      return;
    }
    super.statement(statement);
    if (statement.kind === "let") this.recordValue(statement.op.name, make.use(statement.op), span);
    if (statement.kind === "var") this.recordValue(statement.op.name, make.load(make.use(statement.op)), span);
  }

  protected override branchingOn(keyword: string, expression: Expression): number {
    const at = super.branchingOn(keyword, expression);
    this.record(() => keyword, { at, layout: this.layoutOf(expression.type) }, expression.span);
    return at;
  }

  protected override result(value: Expression): number {
    const operand = this.operand(value);
    this.record(() => "return", operand, value.span);
    return operand.at;
  }

  /** What a pass made has no place in the source, and a pointer or a texture has no value to show. */
  private recordValue(name: string, value: Expression, span: Span): void {
    if (span !== NO_SPAN && isConstructible(value.type)) this.record(() => name, this.operand(value), span);
  }

  private record(name: (lane: Lane) => string, operand: Operand, span: Span): void {
    this.asm.origin = span;
    this.asm.step((lane, { recorder }) => {
      if (lane.index === recorder?.index) recorder.record(lane, span, name(lane), operand);
    });
  }

  /** A place as the source would write it, with the values of its indices. It has just been emitted. */
  private spelling(pointer: Expression): (lane: Lane) => string {
    if (pointer.kind === "variable" || pointer.kind === "value") return () => pointer.op.name;
    const base = this.spelling(pointer.args[0] as Expression);
    if (pointer.kind === "index") {
      const [, index] = pointer.args;
      const at = this.registers.get(index) ?? this.value(index);
      return (lane) => `${base(lane)}[${lane.read(at, index.type === i32 ? "i32" : "u32")}]`;
    }
    if (pointer.kind !== "member") return base;
    const whole = storedType(pointer.args[0].type);
    const part = whole.kind === "struct" ? whole.members[pointer.op].name : "xyzw"[pointer.op];
    return (lane) => `${base(lane)}.${part}`;
  }
}
