import {
  Builder,
  type Expression,
  type Extension,
  type FunctionHeader,
  type Global,
  type Literal,
  type Member,
  type Override,
  type Stage,
  type Sym,
  type Type,
  type Value,
} from "@nanoshade/ir";
import { type Context, NO_SPAN, type Note, SourceError, type Span } from "@nanoshade/pipeline";
import type { LanguageFeature, TargetOption } from "../grammar/target.ts";
import type * as Syntax from "../syntax.ts";
import { PREDECLARED, type Predeclared } from "./predeclared.ts";
import type { BodyChecker } from "./statements.ts";
import { didYouMean } from "./suggest.ts";

/** What the checker knows about a function. The lists are filled in as its body is checked. */
export interface FunctionInfo {
  readonly header: FunctionHeader;
  readonly syntax: Syntax.Fn;
  readonly mustUse: boolean;
  readonly calls: { readonly callee: FunctionInfo; readonly span: Span }[];
  /** Module-scope variables outside the private space, each at its first use. */
  readonly resources: { readonly global: Global; readonly span: Span }[];
  /** What it does that only some stages allow. */
  readonly restrictions: { readonly what: string; readonly stages: readonly Stage[]; readonly span: Span }[];
}

/** A name that the program declares. It stays `failed` unless its declaration is found to be valid. */
export class Declared {
  kind: "failed" | "symbol" | "alias" | "function" = "failed";
  symbol: Sym | undefined = undefined;
  /** The value of a `const`. */
  literal: Literal | undefined = undefined;
  type: Type | undefined = undefined;
  fn: FunctionInfo | undefined = undefined;
  resource: Global | undefined = undefined;
  /** The last function to use this, so that each notes it once. */
  lastUser: FunctionInfo | undefined = undefined;
  /** A `continue` that jumps past this declaration. */
  skippedBy: Span = NO_SPAN;
  readonly name: Syntax.Name;
  readonly depth: number;
  readonly hidden: Declared | undefined;

  constructor(name: Syntax.Name, depth: number, hidden: Declared | undefined) {
    this.name = name;
    this.depth = depth;
    this.hidden = hidden;
  }
}

/** Unwinds from a use of something whose own error has been reported, so that one fault gives one message. */
class AlreadyReported extends Error {}

const MAX_ERRORS = 50;

/** The state of one type check: the names in scope, and what the checks have found. */
export class Checker {
  readonly b = new Builder();
  readonly extensions = new Set<Extension>();
  readonly overrides: Override[] = [];
  readonly convertedTables = new Map<Type, Map<Value, Value>>();
  readonly memberPositions = new Map<readonly Member[], ReadonlyMap<string, number>>();
  /** The function whose body is being checked. */
  fn: FunctionInfo | undefined = undefined;
  /** Whether this is the right side of an `&&` or `||` that a constant left side rules out. */
  unevaluated = false;
  errors = 0;
  /** The checks that have failed, for an error of their own or for one that was reported before. */
  failures = 0;
  /** 0 at module scope. */
  depth = 0;
  readonly context: Context<TargetOption>;
  /** The parts of an expression are checked through this, so that the file for each kind need not import the rest. */
  readonly checkExpression: (c: Checker, syntax: Syntax.Expression) => Expression;
  /** The language extensions of the target, unless it has them all. */
  private readonly features: ReadonlySet<string> | undefined;
  private readonly names = new Map<string, Declared | undefined>();
  private readonly locals: Declared[] = [];

  constructor(context: Context<TargetOption>, checkExpression: Checker["checkExpression"]) {
    this.checkExpression = checkExpression;
    this.context = context;
    const features = context.options.target?.languageFeatures;
    this.features = features && new Set(features);
  }

  /** An extended language checks statements in a way of its own. */
  bodyCheckerFor?(fn: FunctionInfo): BodyChecker;

  /** Reports an error that a check threw, so that checking can go on with the next declaration or statement. */
  recover(error: unknown): void {
    this.failures++;
    if (error instanceof AlreadyReported) return;
    if (!(error instanceof SourceError) || ++this.errors >= MAX_ERRORS) throw error;
    this.context.report(error);
  }

  attempt(check: () => void): void {
    try {
      check();
    } catch (error) {
      this.leaveScopes(0);
      this.recover(error);
    }
  }

  warn(code: string, message: string, span: Span): void {
    this.context.report({ severity: "warning", code, message, span });
  }

  requireExtension(extension: Extension, what: string, span: Span): void {
    if (this.extensions.has(extension)) return;
    // Once is enough: one directive mends them all.
    this.extensions.add(extension);
    this.recover(new SourceError("extension", `${what} needs 'enable ${extension};' at the top of the module`, span));
  }

  hasFeature(feature: LanguageFeature): boolean {
    return this.features === undefined || this.features.has(feature);
  }

  requireFeature(feature: LanguageFeature, what: string, span: Span): void {
    if (!this.hasFeature(feature))
      throw new SourceError("feature", `${what} needs '${feature}', which the target lacks`, span);
  }

  declare(name: Syntax.Name): Declared {
    const hidden = this.names.get(name.text);
    if (hidden?.depth === this.depth) {
      const first: Note = { message: "the first declaration is here", span: hidden.name.span };
      throw new SourceError("redeclared", `'${name.text}' is already declared`, name.span, [first]);
    }
    const declared = new Declared(name, this.depth, hidden);
    this.names.set(name.text, declared);
    if (this.depth > 0) this.locals.push(declared);
    return declared;
  }

  /** What the program has declared under this name, valid or not. */
  find(name: string): Declared | undefined {
    return this.names.get(name);
  }

  resolve({ text, span }: Syntax.Name): Declared | Predeclared {
    const found = this.names.get(text) ?? PREDECLARED.get(text);
    if (found === undefined) {
      const visible = [...this.names.keys()].filter((name) => this.names.get(name));
      const hint = didYouMean(text, [...visible, ...this.predeclaredNames()]);
      throw new SourceError("unknown-name", `'${text}' is not declared${hint}`, span);
    }
    if (found.kind !== "failed") return found;
    if (this.errors > 0) throw new AlreadyReported();
    // Functions are checked last, so only one of them can be pending without an error.
    throw new SourceError("not-constant", `the function '${text}' cannot be used at module scope`, span);
  }

  protected predeclaredNames(): string[] {
    return [...PREDECLARED.keys()];
  }

  enterScope(): void {
    this.depth++;
  }

  /** Leaves scopes until `depth` are left. */
  leaveScopes(depth: number): void {
    const { locals } = this;
    while (locals.length > 0 && locals[locals.length - 1].depth > depth) {
      const { name, hidden } = locals.pop() as Declared;
      this.names.set(name.text, hidden);
    }
    this.depth = depth;
  }

  /** The declarations of the innermost scope. */
  innermost(): Declared[] {
    return this.locals.slice(this.locals.findLastIndex(({ depth }) => depth < this.depth) + 1);
  }

  /** Notes that the current function does something that only some stages allow. */
  restrict(what: string, stages: readonly Stage[], span: Span): void {
    const restrictions = this.fn?.restrictions;
    if (restrictions?.every((known) => known.stages !== stages)) restrictions.push({ what, stages, span });
  }
}

/** What a name stands for, as in "'x' is a …". */
export function describe(entity: Declared | Predeclared): string {
  switch (entity.kind) {
    case "symbol":
      return entity.symbol?.kind === "var" || entity.symbol?.kind === "global" ? "a variable" : "a value";
    case "type":
    case "alias":
    case "generator":
      return "a type";
    case "enumerant":
      return "an address space, access mode or texel format";
    default:
      return "a function";
  }
}
