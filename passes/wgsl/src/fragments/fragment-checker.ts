import {
  Behavior,
  type Block,
  type Constant,
  ENABLE_EXTENSIONS,
  type Expression,
  type FunctionHeader,
  type Statement,
  Sym,
  type TreeFunction,
  type Type,
} from "@nanoshade/ir";
import { type Context, NO_SPAN, type Problem } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { Checker, type FunctionInfo } from "../typecheck/checker.ts";
import { coerce, concretize } from "../typecheck/conversions.ts";
import { bindSymbol } from "../typecheck/declarations.ts";
import { checkExpression } from "../typecheck/expressions.ts";
import { checkBody, checkSignature } from "../typecheck/functions.ts";
import { checkValue } from "../typecheck/references.ts";
import { BodyChecker, type Targets } from "../typecheck/statements.ts";

/** What a name that a fragment does not declare stands for. */
export type Meaning =
  | { readonly symbol: Sym }
  | { readonly constant: Constant }
  | { readonly type: Type }
  | { readonly fn: FunctionHeader }
  /** For a call statement of that name: what to put in its place, and its `Behavior`. */
  | { readonly statement: Statement; readonly behavior: number };

type Meanings = ReadonlyMap<string, Meaning>;

/** A fragment has one error at most, and no warnings. The checker uses nothing else of a context. */
const STOP_AT_AN_ERROR = {
  options: {},
  report(problem: Problem): void {
    if (problem.severity === "error") throw problem;
  },
} as Context<object>;

/** Only the checks of a whole module read a function's syntax. */
const infoFor = (header: FunctionHeader | undefined): FunctionInfo =>
  ({ header, mustUse: false, calls: [], resources: [], restrictions: [] }) as unknown as FunctionInfo;

class SplicingChecker extends BodyChecker {
  private readonly meanings: Meanings;

  constructor(c: Checker, returnType: Type, meanings: Meanings) {
    super(c, returnType);
    this.meanings = meanings;
  }

  /** Statements that may stand in any loop. */
  loose(statements: readonly Syntax.Statement[]): Block {
    const targets = { allowed: Behavior.Return | Behavior.Break | Behavior.Continue, loop: undefined };
    return this.c.b.block(() => this.sequence(statements, targets));
  }

  protected override statement(syntax: Syntax.Statement, targets: Targets): number {
    const meaning = syntax.kind === "call" && syntax.value && this.meanings.get(syntax.value.text);
    if (!meaning || !("statement" in meaning)) return super.statement(syntax, targets);
    this.c.b.emit(meaning.statement);
    return meaning.behavior;
  }
}

/** Checks less than a module, as if in a function, with every extension on. It throws `SourceError` at a fault. */
export class FragmentChecker {
  private readonly c = new Checker(STOP_AT_AN_ERROR, checkExpression);
  private readonly meanings: Meanings;

  constructor(meanings: Meanings) {
    this.meanings = meanings;
    const { c } = this;
    c.fn = infoFor(undefined);
    for (const extension of ENABLE_EXTENSIONS) c.extensions.add(extension);
    for (const [text, meaning] of meanings) if (!("statement" in meaning)) this.declare(text, meaning);
  }

  /** A number with no suffix may still be abstract. */
  value(syntax: Syntax.Expression): Expression {
    return checkValue(this.c, syntax);
  }

  /** The expression as one of this type, or else of the type that it takes when nothing asks for another. */
  expression(syntax: Syntax.Expression, type?: Type, what = "this"): Expression {
    const value = this.value(syntax);
    return type ? coerce(this.c, value, type, what) : concretize(this.c, value);
  }

  statements(statements: readonly Syntax.Statement[], returnType: Type): Block {
    this.c.enterScope();
    return new SplicingChecker(this.c, returnType, this.meanings).loose(statements);
  }

  function(syntax: Syntax.Fn): TreeFunction {
    const fn = checkSignature(this.c, syntax);
    return checkBody(this.c, fn, new SplicingChecker(this.c, fn.header.symbol.type, this.meanings));
  }

  private declare(text: string, meaning: Exclude<Meaning, { statement: Statement }>): void {
    const declared = this.c.declare({ text, span: NO_SPAN });
    if ("symbol" in meaning) bindSymbol(declared, meaning.symbol);
    else if ("constant" in meaning) {
      bindSymbol(declared, new Sym("const", text, meaning.constant.type));
      declared.literal = meaning.constant.op;
    } else if ("type" in meaning) Object.assign(declared, { kind: "alias", type: meaning.type });
    else Object.assign(declared, { kind: "function", fn: infoFor(meaning.fn) });
  }
}
