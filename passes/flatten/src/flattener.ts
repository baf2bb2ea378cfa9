import type { Block, Expression, If, Instruction, Loop, Statement, Switch, TreeFunction } from "@nanoshade/ir";
import { Behavior, Builder, behaviorOf, bool, make, pointerTo, Sym, voidType } from "@nanoshade/ir";
import type { FlatFunction, FlatItem } from "./flat.ts";

/** A `loop` that is open. It may be one that runs once, only so that `break` can leave it. */
interface Frame {
  /** The jump that goes to its end: `break`, `continue`, or an exit with this label. */
  readonly jump: "break" | "continue" | Sym;
  /** The instructions just before it. */
  readonly before: Instruction[];
  /** Set by a jump from a loop further in. */
  flag: Expression | undefined;
  /** The loops further out that are left from inside it. */
  readonly passedOn: Set<Frame>;
}

const isOnly = ({ args }: Block, kind: Statement["kind"]): boolean => args.length === 1 && args[0].kind === kind;

class Flattener extends Builder {
  readonly items: FlatItem[] = [];
  readonly flags: Sym[] = [];
  private readonly frames: Frame[] = [];

  override emit(statement: Statement): void {
    this.openBlock().push(statement as Instruction);
  }

  statements(statements: readonly Statement[]): void {
    for (const statement of statements) {
      this.statement(statement);
      if (["break", "continue", "exit", "return"].includes(statement.kind)) return;
    }
  }

  private openBlock(): Instruction[] {
    const last = this.items.at(-1);
    if (last?.kind === "block") return last.instructions as Instruction[];
    const instructions: Instruction[] = [];
    this.items.push({ kind: "block", instructions });
    return instructions;
  }

  private statement(node: Statement): void {
    if (node.kind === "block") this.statements(node.args);
    else if (node.kind === "if") this.branches(node);
    else if (node.kind === "switch") this.switch(node);
    else if (node.kind === "loop") this.repeated(node);
    else if (node.kind === "labelled") this.once(node.op, () => this.statements(node.args[0].args));
    else if (node.kind === "break" || node.kind === "continue") this.leave(node.kind);
    else if (node.kind === "exit") this.leave(node.op);
    else if (node.kind === "return") this.items.push({ kind: "return", value: node.args[0] });
    else if (node.kind !== "const" && node.kind !== "break-if") this.emit(node);
  }

  private branches({ args: [condition, accept, reject] }: If): void {
    const { items } = this;
    const breaks = this.frames.at(-1)?.jump === "break";
    if (breaks && isOnly(accept, "break") && reject.args.length === 0) items.push({ kind: "break", condition });
    else if (breaks && isOnly(reject, "break") && accept.args.length === 0) {
      items.push({ kind: "break", condition: this.not(condition) });
    } else {
      items.push({ kind: "if", condition });
      this.statements(accept.args);
      if (reject.args.length > 0) items.push({ kind: "else" });
      this.statements(reject.args);
      items.push({ kind: "end-if" });
    }
  }

  /** Halving the list keeps the expression shallow. */
  private isAnyOf(selector: Expression, keys: readonly number[]): Expression {
    if (keys.length === 1) return this.op("==", selector, keys[0]);
    const half = keys.length >> 1;
    return this.op("|", this.isAnyOf(selector, keys.slice(0, half)), this.isAnyOf(selector, keys.slice(half)));
  }

  private switch({ args: [value, ...cases] }: Switch): void {
    const selector = this.pin(value);
    this.once("break", () => {
      for (const { op, args } of cases) {
        if (op.includes("default")) continue;
        this.items.push({ kind: "if", condition: this.isAnyOf(selector, op as readonly number[]) });
        this.statements([...args[0].args, make.statement("break", undefined, make.NO_ARGS, this.span)]);
        this.items.push({ kind: "end-if" });
      }
      for (const { op, args } of cases) if (op.includes("default")) this.statements(args[0].args);
    });
  }

  private repeated({ args: [{ args: body }, continuing] }: Loop): void {
    // What comes before the first `continue` stays outside its loop, where the continuing block can use it.
    const split = body.findIndex((statement) => behaviorOf(statement) & Behavior.Continue);
    const first = split < 0 ? body : body.slice(0, split);
    this.framed("break", () => {
      this.statements(first);
      if (!(behaviorOf(make.block(first)) & Behavior.Next)) return undefined;
      if (split >= 0) this.once("continue", () => this.statements(body.slice(split)));
      this.statements(continuing.args);
      const last = continuing.args.at(-1);
      return last?.kind === "break-if" ? this.not(last.args[0]) : undefined;
    });
  }

  private once(jump: Frame["jump"], write: () => void): void {
    this.framed(jump, () => {
      write();
      return this.zero(bool);
    });
  }

  /** `write` gives the condition for going round again. */
  private framed(jump: Frame["jump"], write: () => Expression | undefined): void {
    const { items, frames } = this;
    const frame: Frame = { jump, before: this.openBlock(), flag: undefined, passedOn: new Set() };
    items.push({ kind: "loop" });
    frames.push(frame);
    const condition = write();
    frames.pop();
    items.push({ kind: "repeat", condition });
    const around = frames[frames.length - 1];
    for (const outer of frame.passedOn) {
      items.push({ kind: "break", condition: this.load(outer.flag as Expression) });
      if (outer !== around) around.passedOn.add(outer);
    }
  }

  private leave(jump: Frame["jump"]): void {
    const innermost = this.frames[this.frames.length - 1];
    const frame = this.frames.findLast((each) => each.jump === jump) as Frame;
    if (frame !== innermost) {
      if (!frame.flag) {
        this.flags.push(new Sym("var", "leave", pointerTo(bool, "function")));
        frame.flag = this.use(this.flags[this.flags.length - 1]);
        frame.before.push(make.store(frame.flag, this.zero(bool)) as Instruction);
      }
      this.store(frame.flag, this.constant(bool, 1));
      innermost.passedOn.add(frame);
    }
    this.items.push({ kind: "break", condition: undefined });
  }
}

export function flattenFunction({ body, ...header }: TreeFunction): FlatFunction {
  const flattener = new Flattener();
  flattener.statements(body.args);
  const items = flattener.items.filter((item) => item.kind !== "block" || item.instructions.length > 0);
  if (items.at(-1)?.kind !== "return") {
    items.push(header.symbol.type === voidType ? { kind: "return", value: undefined } : { kind: "unreachable" });
  }
  return { ...header, locals: [...header.locals, ...flattener.flags], items };
}
