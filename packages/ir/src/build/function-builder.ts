import type { KeysOf } from "@nanoshade/pipeline";
import { LIMITS } from "../limits.ts";
import type { TreeFunction } from "../module.ts";
import { Sym } from "../symbol.ts";
import { Behavior, behaviorOf } from "../tree/behavior.ts";
import * as make from "../tree/make.ts";
import { type Block, type Case, type Expression, type Logical, node, type Statement } from "../tree/node.ts";
import { bool, i32, u32 } from "../types/numeric.ts";
import { pointerTo, voidType } from "../types/type.ts";
import { CodeBuilder, type LocalOptions, localSymbol } from "./code-builder.ts";
import { check, checkExpression, checkKeys } from "./misuse.ts";

export interface SwitchCase {
  readonly selectors: readonly (number | "default")[];
  readonly body: () => void;
  /** Goes on into the next case, unless it leaves by a jump. */
  readonly fallsThrough?: boolean;
}

const CASE_KEYS: KeysOf<SwitchCase> = { selectors: true, body: true, fallsThrough: true };

/** The jumps that are allowed, as `Behavior` bits, and what a `continue` would belong to. */
interface Jumps {
  readonly allowed: number;
  readonly loop?: { isContinued: boolean };
}

/** Builds the body of a structured function. Get one from `TreeModuleBuilder`. */
export class FunctionBuilder extends CodeBuilder {
  /** The symbols in scope, in the order of their declarations. */
  private readonly declared: Sym[] = [];
  /** Those declared after a `continue`, which the continuing block cannot use. */
  private readonly skippable = new Set<Sym>();
  private jumps: Jumps = { allowed: Behavior.Return };
  private depth = 0;

  override emit(statement: Statement): void {
    this.checkStatement(statement);
    const { kind, op } = statement;
    if (kind === "break" || kind === "continue" || kind === "return") {
      check(this.jumps.allowed & behaviorOf(statement), `a ${kind} stands where it is not allowed`);
      if (kind === "continue" && this.jumps.loop) this.jumps.loop.isContinued = true;
    } else if (kind === "let" || kind === "var") {
      this.declared.push(op);
      this.visible.add(op);
      if (this.jumps.loop?.isContinued) this.skippable.add(op);
    }
    super.emit(statement);
  }

  override block(build: () => void): Block {
    const { length } = this.declared;
    try {
      return this.openBlock(build);
    } finally {
      this.forgetFrom(length);
    }
  }

  override variable(initializer: Expression, name = "v", options: LocalOptions = {}): Expression {
    checkExpression(initializer, "an initializer");
    const symbol = localSymbol(name, initializer.type, options);
    this.emit(make.statement("var", symbol, [initializer], this.span));
    return this.use(symbol);
  }

  /** `left && right()`. Statements that `right` adds run only if it is needed. */
  and(left: Expression, right: () => Expression): Expression {
    return this.logical("&&", left, right);
  }

  or(left: Expression, right: () => Expression): Expression {
    return this.logical("||", left, right);
  }

  override if(condition: Expression, accept: () => void, reject?: () => void): void {
    this.expect(condition, [bool], "a condition");
    super.if(condition, accept, reject);
  }

  /** Without a default, a selector that no case lists does nothing. */
  switch(selector: Expression, cases: readonly SwitchCase[]): void {
    this.expect(selector, [i32, u32], "a selector");
    for (const each of cases) checkKeys(each, CASE_KEYS, "a case");
    const keys = cases.flatMap(({ selectors }) => selectors);
    const numbers = keys.filter((key) => key !== "default");
    this.checkSelectors(selector, numbers);
    check(keys.length - numbers.length <= 1, "a switch has two defaults");
    check(
      cases.every(({ selectors }) => selectors.length > 0),
      "a case has no selector",
    );
    const value = cases.some(({ fallsThrough }) => fallsThrough) ? this.pin(selector) : selector;
    const clauses: Case[] = [];
    let run: SwitchCase[] = [];
    for (const [i, each] of cases.entries()) {
      run.push(each);
      if (each.fallsThrough && i < cases.length - 1) continue;
      const jumps = { allowed: this.jumps.allowed | Behavior.Break, loop: this.jumps.loop };
      const body = this.withJumps(jumps, () => this.block(() => this.fallThrough(value, run)));
      clauses.push(
        this.case(
          run.flatMap(({ selectors }) => selectors),
          body,
        ),
      );
      run = [];
    }
    if (numbers.length === keys.length) clauses.push(this.case(["default"], make.EMPTY_BLOCK));
    this.emit(make.statement("switch", undefined, [value, ...clauses], this.span));
  }

  /** `continuing` can use what `body` declares before its first `continue`. */
  override loop(body: () => void, continuing?: () => void): void {
    const { length } = this.declared;
    try {
      const jumps = { allowed: this.jumps.allowed | Behavior.Break | Behavior.Continue, loop: { isContinued: false } };
      const first = this.withJumps(jumps, () => this.openBlock(body));
      for (const symbol of this.declared.slice(length)) if (this.skippable.has(symbol)) this.visible.delete(symbol);
      const second = continuing ? this.withJumps({ allowed: 0 }, () => this.block(continuing)) : make.EMPTY_BLOCK;
      const loop = make.statement("loop", undefined, [first, second], this.span);
      check(behaviorOf(loop) !== 0, "a loop has no way out");
      this.emit(loop);
    } finally {
      this.forgetFrom(length);
    }
  }

  /** A loop that tests first. With `update`, it is a `for` loop. */
  while(condition: () => Expression, body: () => void, update?: () => void): void {
    this.loop(() => {
      this.emit(make.breakUnless(this.condition(condition)));
      body();
    }, update);
  }

  /** A loop that tests last. `continue` goes to the test. */
  doWhile(body: () => void, condition: () => Expression): void {
    this.loop(body, () =>
      this.emit(make.statement("break-if", undefined, [this.not(this.condition(condition))], this.span)),
    );
  }

  break(): void {
    this.emit(make.statement("break", undefined, make.NO_ARGS, this.span));
  }

  continue(): void {
    this.emit(make.statement("continue", undefined, make.NO_ARGS, this.span));
  }

  /** For the module's builder. */
  build(write: () => void): TreeFunction {
    const body = this.block(write);
    this.isFinished = true;
    const { symbol, name } = this.header;
    check(symbol.type === voidType || !(behaviorOf(body) & Behavior.Next), `'${name}' can end with no return`);
    return { ...this.header, body };
  }

  private condition(build: () => Expression): Expression {
    const condition = build();
    this.expect(condition, [bool], "a condition");
    return condition;
  }

  private case(selectors: Case["op"], body: Block): Case {
    return make.statement("case", selectors, [body], this.span);
  }

  /** Cases that fall into each other share one clause, where each runs unless the selector starts further on. */
  private fallThrough(selector: Expression, run: readonly SwitchCase[]): void {
    if (run.length > 1) {
      const start = this.temporary(this.u32(0), "start");
      const starts = run.map(({ selectors }, i) => this.case(selectors, make.block([make.store(start, this.u32(i))])));
      if (!run.some(({ selectors }) => selectors.includes("default")))
        starts.push(this.case(["default"], make.EMPTY_BLOCK));
      this.emit(make.statement("switch", undefined, [selector, ...starts], this.span));
      for (const [i, { body }] of run.slice(0, -1).entries()) this.if(this.op("<=", this.load(start), i), body);
    }
    run[run.length - 1].body();
  }

  private logical(op: Logical["op"], left: Expression, right: () => Expression): Expression {
    this.expect(left, [bool], `an operand of ${op}`);
    const symbol = new Sym("temporary", "t", pointerTo(bool, "function"));
    let value = left;
    const needed = this.block(() => {
      value = this.condition(right);
    });
    if (needed.args.length === 0) return this.checked(node("logical", bool, op, [left, value], this.span));
    const result = this.use(symbol);
    this.emit(make.statement("var", symbol, [left], this.span));
    const test = op === "&&" ? this.load(result) : this.not(this.load(result));
    const accept = make.block([...needed.args, make.store(result, value)]);
    this.emit(make.statement("if", undefined, [test, accept, make.EMPTY_BLOCK], this.span));
    return this.load(result);
  }

  /** As `block`, but what it declares stays in scope. */
  private openBlock(build: () => void): Block {
    const { length } = this.pending;
    check(this.depth < LIMITS.statementDepth, `statements nest more than ${LIMITS.statementDepth} deep`);
    this.depth++;
    try {
      return super.block(build);
    } finally {
      this.depth--;
      this.pending.length = length;
    }
  }

  private forgetFrom(position: number): void {
    for (const symbol of this.declared.splice(position)) this.visible.delete(symbol);
  }

  private withJumps(jumps: Jumps, build: () => Block): Block {
    const outer = this.jumps;
    this.jumps = jumps;
    try {
      return build();
    } finally {
      this.jumps = outer;
    }
  }
}
