/** WGSL's type checker, with what one extended language adds. */

import { type Operation, variableFor } from "@nanoshade/extend";
import {
  addBinding,
  Behavior,
  type BuiltinCall,
  type Expression,
  type Global,
  make,
  mapFunctions,
  type Node,
  nodeWith,
  type Statement,
  type Sym,
  type Tree,
  voidType,
  withArgs,
} from "@nanoshade/ir";
import { type Context, SourceError } from "@nanoshade/pipeline";
import { mapSymbols } from "@nanoshade/transform";
import type { TargetOption } from "../grammar/target.ts";
import type * as Syntax from "../syntax.ts";
import { requireAllowed } from "../typecheck/attributes.ts";
import { Checker, type Declared, type FunctionInfo } from "../typecheck/checker.ts";
import { checkExpression } from "../typecheck/expressions.ts";
import { checkModule } from "../typecheck/module.ts";
import type { Predeclared } from "../typecheck/predeclared.ts";
import { BodyChecker, type Targets } from "../typecheck/statements.ts";
import { rejectTemplate } from "../typecheck/types.ts";
import { misplacedAttributes, placeOf, readAdded, withoutAdded } from "./attributes.ts";
import { checkOperation } from "./operations.ts";
import type { Vocabulary } from "./vocabulary.ts";

function checkAnyExpression(c: Checker, syntax: Syntax.Expression): Expression {
  const operation = (c as ExtendedChecker).calledBy(syntax);
  if (!operation) return checkExpression(c, syntax);
  if (operation.isKeyword)
    throw new SourceError("not-a-value", `'${syntax.text}' is a statement, and gives no value`, syntax.span);
  rejectTemplate(syntax);
  return (c as ExtendedChecker).use(operation, syntax);
}

class ExtendedChecker extends Checker {
  readonly vocabulary: Vocabulary;
  /** The variables of the buffers that constructs use and the shader does not declare. */
  readonly implicit: Global[] = [];
  private readonly syntax: Syntax.Module;

  constructor(context: Context<TargetOption>, syntax: Syntax.Module, vocabulary: Vocabulary) {
    super(context, checkAnyExpression);
    this.syntax = syntax;
    this.vocabulary = vocabulary;
  }

  override bodyCheckerFor({ header }: FunctionInfo): BodyChecker {
    return new ExtendedBodyChecker(this, header.symbol.type);
  }

  override resolve(name: Syntax.Name): Declared | Predeclared {
    const operation = this.find(name.text) ? undefined : this.vocabulary.operations.get(name.text);
    return operation ? { kind: "builtin", builtin: operation.variants[0].builtin } : super.resolve(name);
  }

  protected override predeclaredNames(): string[] {
    return [...this.vocabulary.operations.keys(), ...super.predeclaredNames()];
  }

  /** As with WGSL's own builtins, a declaration of the same name hides it. */
  calledBy({ kind, text }: Syntax.Expression): Operation | undefined {
    return kind === "call" && !this.find(text) ? this.vocabulary.operations.get(text) : undefined;
  }

  use(operation: Operation, syntax: Pick<Syntax.Expression, "args" | "span">): Expression {
    const buffers = operation.buffers.map((slot) => {
      const known = [...this.resources(), ...this.implicit];
      const global = variableFor(operation.name, slot, known, syntax.span);
      if (!known.includes(global)) this.implicit.push(global);
      return global;
    });
    return checkOperation(this, operation, syntax, buffers);
  }

  private resources(): Global[] {
    return this.syntax.declarations.flatMap(({ kind, name }) => {
      let declared = kind === "var" ? this.find(name.text) : undefined;
      while (declared?.hidden) declared = declared.hidden;
      return declared?.resource ?? [];
    });
  }
}

/** A `for` loop and a statement with diagnostic filters are checked to a block, which ends in what was written. */
function markLast(statement: Statement, mark: (owner: Node) => Node): Statement {
  if (statement.kind !== "block") return mark(statement) as Statement;
  const { args } = statement;
  return args.length === 0 ? statement : withArgs(statement, args.with(-1, markLast(args[args.length - 1], mark)));
}

class ExtendedBodyChecker extends BodyChecker {
  declare protected readonly c: ExtendedChecker;
  /** The nearest statement around this one that has an added block. */
  private enclosing: string | undefined = undefined;

  protected override statement(syntax: Syntax.Statement, targets: Targets): number {
    const { c } = this;
    if (syntax.kind === "extended") return this.added(syntax);
    const called = syntax.kind === "call" && c.calledBy(syntax.value as Syntax.Expression);
    if (called) return this.called(called, syntax.value as Syntax.Expression);
    if ("attributes" in syntax && syntax.attributes.length > 0 && placeOf(syntax))
      return this.attributed(syntax, targets);
    const { kind, span } = syntax;
    const jump =
      kind === "return"
        ? Behavior.Return
        : kind === "break"
          ? Behavior.Break
          : kind === "continue" && Behavior.Continue;
    if (jump && this.enclosing && !(targets.allowed & jump) && (kind === "return" || !targets.loop))
      throw new SourceError("control-flow", `'${kind}' cannot leave the block of '${this.enclosing}'`, span);
    return super.statement(syntax, targets);
  }

  private added(syntax: Syntax.Extended): number {
    const { c, enclosing } = this;
    const operation = c.vocabulary.operations.get(syntax.text) as Operation;
    if (!syntax.body) {
      c.b.emit(make.statement("evaluate", undefined, [c.use(operation, syntax)], syntax.span));
      return Behavior.Next;
    }
    let header: Expression | undefined;
    // A faulty operand does not stop the block from being checked.
    try {
      header = c.use(operation, syntax);
    } catch (error) {
      c.recover(error);
    }
    this.enclosing = syntax.text;
    try {
      const body = this.block(syntax.body, { allowed: 0, loop: undefined });
      if (header) c.b.emit(make.statement("extended", undefined, [header as BuiltinCall, body], syntax.span));
    } finally {
      this.enclosing = enclosing;
    }
    return Behavior.Next;
  }

  private called(operation: Operation, syntax: Syntax.Expression): number {
    const call = checkAnyExpression(this.c, syntax);
    if (call.type !== voidType && !operation.variants[0].builtin.row.mayIgnore)
      throw new SourceError(
        "must-use",
        `the result of '${syntax.text}' must be used: write '_ =' to drop it`,
        syntax.span,
      );
    this.c.b.emit(make.statement("evaluate", undefined, [call], syntax.span));
    return Behavior.Next;
  }

  private attributed(syntax: Syntax.Statement & Syntax.Attributed, targets: Targets): number {
    const { c } = this;
    const mark = readAdded(c, syntax.attributes, c.vocabulary);
    const plain = withoutAdded(syntax, c.vocabulary);
    if (plain.kind === "var") requireAllowed(plain.attributes, [], "a variable in a function");
    let behavior = 0;
    const [statement] = c.b.block(() => {
      behavior = super.statement(plain, targets);
    }).args;
    if (statement.kind === "var" && plain.kind === "var") {
      const symbol = mark(statement.op);
      (c.find(plain.name.text) as Declared).symbol = symbol;
      c.b.emit(nodeWith(statement, { op: symbol }));
    } else c.b.emit(markLast(statement, mark));
    return behavior;
  }
}

export function checkExtended(syntax: Syntax.Module, vocabulary: Vocabulary, context: Context<TargetOption>): Tree {
  const misplaced = misplacedAttributes(syntax, vocabulary);
  for (const error of misplaced.slice(0, -1)) context.report(error);
  if (misplaced.length > 0) throw misplaced[misplaced.length - 1];

  const c = new ExtendedChecker(context, syntax, vocabulary);
  const declarations = syntax.declarations.map((declaration) => withoutAdded(declaration, vocabulary));
  const checked = checkModule(c, { ...syntax, declarations });
  c.fn = undefined;
  const marks = new Map<Sym | undefined, ReturnType<typeof readAdded>>();
  for (const [i, declaration] of syntax.declarations.entries()) {
    if (declaration === declarations[i]) continue;
    const { symbol, fn } = c.find(declaration.name.text) as Declared;
    marks.set(symbol ?? fn?.header.symbol, readAdded(c, (declaration as Syntax.Attributed).attributes, vocabulary));
  }
  if (c.errors > 0) return checked;
  const bound = c.implicit.reduce(
    (tree, { symbol, group = 0, binding = 0 }) => addBinding(tree, symbol, { group, binding }),
    checked,
  );
  const marked = mapFunctions(bound, (fn) => marks.get(fn.symbol)?.(fn) ?? fn);
  if (!marked.globals.some(({ symbol }) => marks.has(symbol))) return marked;
  return mapSymbols(marked, (symbol) => (symbol.kind === "global" ? marks.get(symbol)?.(symbol) : undefined));
}
