import {
  Behavior,
  type Block,
  bool,
  type Case,
  concreteType,
  type DiagnosticFilter,
  type Expression,
  LIMITS,
  loopBehavior,
  make,
  type Stage,
  sequenceBehavior,
  switchBehavior,
  type Type,
  voidType,
} from "@nanoshade/ir";
import { NO_SPAN, SourceError, type Span } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { checkAssignment } from "./assignments.ts";
import { readFilters, requireAllowed } from "./attributes.ts";
import { checkCall } from "./calls.ts";
import type { Checker } from "./checker.ts";
import { coerce, commonType, requireConstant, requireInteger } from "./conversions.ts";
import { checkLocal } from "./declarations.ts";
import { checkValue } from "./references.ts";

const FRAGMENT_ONLY: readonly Stage[] = ["fragment"];

const badFlow = (message: string, span: Span): SourceError => new SourceError("control-flow", message, span);

export function checkAssertion(c: Checker, syntax: Syntax.Expression): void {
  const what = "the condition of 'const_assert'";
  const { op } = requireConstant(coerce(c, checkValue(c, syntax), bool, what), what);
  if (!op.value) throw new SourceError("const-assert", "this assertion is false", syntax.span);
}

/** Where the jumps of a statement can go. */
export interface Targets {
  /** The `Behavior` bits of the jumps that are allowed. */
  readonly allowed: number;
  /** The nearest loop, which keeps the place of its first `continue`. */
  readonly loop: { firstContinue: Span } | undefined;
}

/** Checks the statements of one function. Each method adds its Tree to the builder, and returns its `Behavior`. */
export class BodyChecker {
  protected readonly c: Checker;
  private readonly returnType: Type;
  /** The behavior of the block that `scoped` last returned. */
  behavior: number = Behavior.Next;

  constructor(c: Checker, returnType: Type) {
    this.c = c;
    this.returnType = returnType;
  }

  /** The body shares the scope of the parameters. */
  body({ statements, attributes }: Syntax.Block, outer: readonly DiagnosticFilter[] | undefined): Block {
    const own = this.filters(attributes);
    const inherited = outer?.filter(({ rule }) => !own?.some((filter) => filter.rule === rule));
    const targets = { allowed: Behavior.Return, loop: undefined };
    return this.collect(() => this.sequence(statements, targets), inherited?.concat(own ?? []) ?? own);
  }

  private filters(attributes: readonly Syntax.Attribute[]): DiagnosticFilter[] | undefined {
    requireAllowed(attributes, ["diagnostic"], "a statement");
    return readFilters(this.c, attributes);
  }

  private collect(check: () => number, filters: readonly DiagnosticFilter[] | undefined): Block {
    const block = this.c.b.block(() => {
      this.behavior = check();
    });
    return filters ? make.block(block.args, filters) : block;
  }

  private scoped(check: () => number, filters?: readonly DiagnosticFilter[]): Block {
    const { depth } = this.c;
    this.c.enterScope();
    const block = this.collect(check, filters);
    this.c.leaveScopes(depth);
    return block;
  }

  protected block({ statements, attributes }: Syntax.Block, targets: Targets): Block {
    return this.scoped(() => this.sequence(statements, targets), this.filters(attributes));
  }

  protected sequence(statements: readonly Syntax.Statement[], targets: Targets): number {
    const { c } = this;
    const { depth } = c;
    let behavior: number = Behavior.Next;
    for (const statement of statements) {
      try {
        behavior = sequenceBehavior(behavior, this.statement(statement, targets));
      } catch (error) {
        c.leaveScopes(depth);
        c.recover(error);
        // Its uses are then passed over in silence.
        if ("name" in statement && c.find(statement.name.text)?.depth !== depth) c.declare(statement.name);
      }
    }
    return behavior;
  }

  protected statement(syntax: Syntax.Statement, targets: Targets): number {
    const { c } = this;
    switch (syntax.kind) {
      case "assignment":
        checkAssignment(c, syntax);
        return Behavior.Next;
      case "let":
      case "var":
      case "const":
      case "override":
        c.b.emit(checkLocal(c, syntax));
        return Behavior.Next;
      case "block":
        c.b.emit(this.block(syntax, targets));
        return this.behavior;
      case "if":
      case "for":
      case "loop":
      case "switch": {
        const filters = this.filters(syntax.attributes);
        if (!filters) return this.compound(syntax, targets);
        c.b.emit(this.collect(() => this.compound(syntax, targets), filters));
        return this.behavior;
      }
      default:
        return this.simple(syntax as Syntax.SimpleStatement, targets);
    }
  }

  private compound(syntax: Syntax.If | Syntax.For | Syntax.Loop | Syntax.Switch, targets: Targets): number {
    if (syntax.kind === "if") return this.if(syntax, targets);
    if (syntax.kind === "switch") return this.switch(syntax, targets);
    if (syntax.kind === "loop") return this.loop(syntax, targets);
    if (!syntax.initializer) return this.for(syntax, targets);
    const statements = [syntax.initializer];
    this.c.b.emit(this.scoped(() => sequenceBehavior(this.sequence(statements, targets), this.for(syntax, targets))));
    return this.behavior;
  }

  /** A faulty condition does not stop the statements under it from being checked. */
  private condition(syntax: Syntax.Expression): Expression {
    try {
      return coerce(this.c, checkValue(this.c, syntax), bool, "a condition");
    } catch (error) {
      this.c.recover(error);
      return make.zero(bool);
    }
  }

  private simple({ kind, value, span }: Syntax.SimpleStatement, targets: Targets): number {
    const { c } = this;
    const operand = value as Syntax.Expression;
    if (kind === "const_assert") checkAssertion(c, operand);
    else if (kind === "call") this.call(operand);
    else if (kind === "discard") {
      c.restrict("'discard'", FRAGMENT_ONLY, span);
      c.b.emit(make.statement(kind, undefined, make.NO_ARGS, span));
    } else if (kind === "break-if") {
      c.b.emit(make.statement(kind, undefined, [this.condition(operand)], span));
      return Behavior.Next | Behavior.Break;
    } else return this.jump(kind, value, span, targets);
    return Behavior.Next;
  }

  private call(syntax: Syntax.Expression): void {
    const { c } = this;
    const call = checkCall(c, syntax);
    const callee = c.resolve(syntax);
    const mayIgnore =
      callee.kind === "function" ? !callee.fn?.mustUse : callee.kind === "builtin" && callee.builtin.row.mayIgnore;
    if (call.type !== voidType && !mayIgnore) {
      throw new SourceError(
        "must-use",
        `the result of '${syntax.text}' must be used: write '_ =' to drop it`,
        syntax.span,
      );
    }
    c.b.emit(make.statement("evaluate", undefined, [call], syntax.span));
  }

  private jump(
    kind: "return" | "break" | "continue",
    value: Syntax.Expression | undefined,
    span: Span,
    { allowed, loop }: Targets,
  ): number {
    const { c, returnType } = this;
    const behavior = kind === "return" ? Behavior.Return : kind === "break" ? Behavior.Break : Behavior.Continue;
    if (!(allowed & behavior)) {
      const outside = `'${kind}' must be inside a loop${kind === "break" ? " or a switch" : ""}`;
      throw badFlow(
        loop ? `'${kind}' cannot leave a continuing block${kind === "break" ? ": use 'break if'" : ""}` : outside,
        span,
      );
    }
    if (kind === "continue" && loop) loop.firstContinue ||= span;
    if (kind === "return" && (value === undefined) !== (returnType === voidType)) {
      throw new SourceError("type-mismatch", `this function returns ${value ? "nothing" : returnType.name}`, span);
    }
    const result = value && coerce(c, checkValue(c, value), returnType, "the returned value");
    c.b.emit(
      result
        ? make.statement("return", undefined, [result], span)
        : make.statement(kind, undefined, make.NO_ARGS, span),
    );
    return behavior;
  }

  private if(syntax: Syntax.If, targets: Targets): number {
    const condition = this.condition(syntax.condition);
    const accept = this.block(syntax.accept, targets);
    const { behavior } = this;
    const otherwise = syntax.reject;
    let reject = make.EMPTY_BLOCK;
    if (otherwise?.kind === "if") reject = this.collect(() => this.if(otherwise, targets), undefined);
    else if (otherwise) reject = this.block(otherwise, targets);
    this.c.b.emit(make.statement("if", undefined, [condition, accept, reject], syntax.span));
    return behavior | (otherwise ? this.behavior : Behavior.Next);
  }

  private switch(syntax: Syntax.Switch, { allowed, loop }: Targets): number {
    const { c } = this;
    const given = checkValue(c, syntax.selector);
    const lists = syntax.cases.map(({ selectors }) => selectors.map((selector) => selector && checkValue(c, selector)));
    const values = lists.flat().filter((value) => value !== undefined);
    if (lists.length > LIMITS.selectors)
      throw new SourceError("limit", `a switch can have at most ${LIMITS.selectors} clauses`, syntax.span);
    const type = concreteType(commonType([given, ...values], "the selectors of a switch"));
    const selector = requireInteger(c, coerce(c, given, type, "the selector"), "the selector of a switch");
    const filters = this.filters(syntax.bodyAttributes);
    const seen = new Set<number | "default">();
    let behavior = 0;
    const cases = syntax.cases.map(({ body, span }, i): Case => {
      const selectors = lists[i].map((value) => {
        const key = value
          ? (requireConstant(coerce(c, value, type, "a selector"), "a case selector").op.value as number)
          : "default";
        if (seen.has(key))
          throw badFlow(`this switch already has ${value ? `a case ${key}` : "a default"}`, value?.span ?? span);
        seen.add(key);
        return key;
      });
      const block = this.block(body, { allowed: allowed | Behavior.Break, loop });
      behavior |= this.behavior;
      return make.statement("case", selectors, [filters ? make.block([block], filters) : block], span);
    });
    if (!seen.has("default")) throw badFlow("a switch needs a 'default'", syntax.span);
    c.b.emit(make.statement("switch", undefined, [selector, ...cases], syntax.span));
    return switchBehavior(behavior);
  }

  private emitLoop(body: Block, continuing: Block, behavior: number, failuresBefore: number, span: Span): number {
    // A statement that failed may have been the way out.
    if (behavior === 0 && this.c.failures === failuresBefore)
      throw badFlow("this loop never ends: it has no 'break' or 'return'", span);
    this.c.b.emit(make.statement("loop", undefined, [body, continuing], span));
    return behavior;
  }

  private loop(syntax: Syntax.Loop, { allowed }: Targets): number {
    const { c } = this;
    const { failures } = c;
    const loop = { firstContinue: NO_SPAN };
    let continuing = make.EMPTY_BLOCK;
    const body = this.scoped(() => {
      const behavior = this.sequence(syntax.body.statements, {
        allowed: allowed | Behavior.Break | Behavior.Continue,
        loop,
      });
      if (!syntax.continuing) return loopBehavior(behavior, Behavior.Next);
      for (const declared of c.innermost()) {
        if (loop.firstContinue && declared.name.span > loop.firstContinue) declared.skippedBy = loop.firstContinue;
      }
      continuing = this.block(syntax.continuing, { allowed: 0, loop });
      return loopBehavior(behavior, this.behavior);
    });
    // Filters on the body also cover the continuing block, so they go round the whole loop.
    const filters = this.filters(syntax.body.attributes);
    const { behavior } = this;
    if (!filters) return this.emitLoop(body, continuing, behavior, failures, syntax.span);
    c.b.emit(this.collect(() => this.emitLoop(body, continuing, behavior, failures, syntax.span), filters));
    return behavior;
  }

  private for(syntax: Syntax.For, { allowed }: Targets): number {
    const { failures } = this.c;
    const targets = { allowed: allowed | Behavior.Break | Behavior.Continue, loop: { firstContinue: NO_SPAN } };
    const test = syntax.condition ? [make.breakUnless(this.condition(syntax.condition))] : [];
    const continuing = this.collect(() => this.sequence(syntax.update ? [syntax.update] : [], targets), undefined);
    const written = this.block(syntax.body, targets);
    const body = make.block(test.concat(written.op ? [written] : written.args));
    const behavior = loopBehavior(this.behavior | (syntax.condition ? Behavior.Break : 0), Behavior.Next);
    return this.emitLoop(body, continuing, behavior, failures, syntax.span);
  }
}
