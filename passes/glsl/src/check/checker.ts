import {
  Builder,
  type ConstDeclaration,
  type EntryPointMode,
  type Expression,
  type FixedOverride,
  type Global,
  Has,
  Inexpressible,
  isConstructible,
  make,
  type Override,
  pointerTo,
  type Stage,
  type StageIo,
  type Statement,
  type StructType,
  Sym,
  storedType,
  type TreeFunction,
  type Type,
  voidType,
} from "@nanoshade/ir";
import { type Problem, SourceError, type Span } from "@nanoshade/pipeline";
import type { Field, InterfaceVariable, Layout, Precision } from "../interface.ts";
import type { GlslOptions } from "../options.ts";
import type * as Syntax from "../syntax.ts";
import { isEs } from "../syntax.ts";
import type { Resource } from "./handles.ts";
import { isPlace, NOTHING, type Operand } from "./operand.ts";
import type { Signature } from "./overloads.ts";
import { LaterUses } from "./scan-uses.ts";

export type CheckOptions = GlslOptions & { readonly constants?: Readonly<Record<string, number>> };

/** A variable of the stage's interface, while its uses are still being found. */
export interface Shared extends Omit<InterfaceVariable, "handles" | "isUsed" | "qualifiers"> {
  readonly qualifiers: Set<string>;
  readonly resources: readonly Resource[];
  readonly io: StageIo | undefined;
  isUsed: boolean;
}

export interface UserFunction extends Signature {
  readonly symbol: Sym;
  /** What every declaration of it must agree on, beyond the types of its parameters. */
  readonly qualifiers: string;
  /** The functions that it calls, each with the place of the first call. */
  readonly calls: Map<UserFunction, Span>;
  hasPrototype: boolean;
  hasBody: boolean;
  definition: TreeFunction | undefined;
  /** The first thing in it that cannot be translated, which matters only if `main` reaches it. */
  refusal: SourceError | undefined;
}

export interface Variable {
  readonly kind: "variable";
  readonly operand: Operand;
  readonly shared?: Shared;
  readonly span: Span;
}

/** What a name can stand for. */
export type Entry =
  | Variable
  | { readonly kind: "structure"; readonly type: StructType; readonly span: Span }
  | { readonly kind: "function"; readonly overloads: UserFunction[]; readonly span: Span }
  | { readonly kind: "block"; readonly span: Span };

interface Scope {
  readonly entries: Map<string, Entry>;
  precisions: ReadonlyMap<string, Precision>;
}

/** What was made while something was checked, and the statements that must run before it. */
export interface Captured<Result> {
  readonly statements: Statement[];
  readonly result: Result;
}

function defaultPrecisions(stage: Stage): Map<string, Precision> {
  const precisions = new Map<string, Precision>([
    ["sampler2D", "lowp"],
    ["samplerCube", "lowp"],
  ]);
  return stage === "fragment" ? precisions.set("int", "mediump") : precisions.set("int", "highp").set("float", "highp");
}

/** The state of checking one stage: its scopes, what it has declared so far, and the code that is being built. */
export abstract class Checker extends Builder {
  readonly syntax: Syntax.Module;
  readonly version: Syntax.Version;
  readonly isEs: boolean;
  readonly stage: Stage;
  readonly options: CheckOptions;
  readonly laterUses: LaterUses;
  readonly problems: Problem[] = [];

  readonly structs: StructType[] = [];
  readonly fields = new Map<StructType, readonly Field[]>();
  /** For a structure that holds samplers or images, the one that has only its data. */
  readonly dataTypes = new Map<Type, Type | undefined>();
  readonly constants: ConstDeclaration[] = [];
  readonly overrides: Override[] = [];
  /** The value of each `const` that could not be folded, and of each specialization constant by default. */
  readonly definitions = new Map<Sym, Expression>();
  /** The ids of the specialization constants whose values are needed while checking. */
  readonly frozenIds: Set<number>;
  /** The slots whose textures are known to hold depths. */
  readonly depthSlots: ReadonlySet<string>;
  readonly fixedOverrides: FixedOverride[] = [];
  /** The variables that only the shader sees. */
  readonly globals: Global[] = [];
  readonly shared: Shared[] = [];
  readonly builtinVariables = new Map<string, Variable>();
  /** What `layout(…) uniform;` and `layout(…) buffer;` have said. */
  readonly defaultLayouts = new Map<string, Layout>();
  readonly modes: EntryPointMode[] = [];
  workgroupSize: Expression[] | undefined = undefined;
  /** What gives globals their first values, at the start of `main`. */
  readonly startup: Statement[] = [];
  readonly functions: UserFunction[] = [];
  /** The functions that compare two values of an array or structure type. */
  readonly comparers: TreeFunction[] = [];
  /** The variables and functions that are `precise`. */
  readonly precise = new Set<Sym>();

  /** The function that is being checked, or the one that stands for the initializers of globals. */
  current: UserFunction;
  /** For each global that is written, the first function that does so. */
  readonly firstWriters = new Map<Sym, UserFunction>();
  /** How many functions have been declared and not yet defined. */
  awaitedBodies = 0;
  /** The variables that hold the value of a `?:`. */
  readonly choices = new Set<Sym>();
  /** The loops and switches around the statement that is being checked. */
  readonly enclosing: ("loop" | "switch")[] = [];
  /** The declarations that go before the innermost switch. */
  hoisted: Statement[] = [];

  private readonly scopes: Scope[];

  constructor(
    syntax: Syntax.Module,
    stage: Stage,
    options: CheckOptions,
    frozenIds: Iterable<number>,
    depthSlots: ReadonlySet<string>,
  ) {
    super();
    this.syntax = syntax;
    this.version = syntax.version;
    this.isEs = isEs(syntax.version);
    this.stage = stage;
    this.options = options;
    this.frozenIds = new Set(frozenIds);
    this.depthSlots = depthSlots;
    this.laterUses = new LaterUses(syntax);
    this.scopes = [{ entries: new Map(), precisions: this.isEs ? defaultPrecisions(stage) : new Map() }];
    this.current = newFunction(new Sym("function", "", voidType), [], "");
  }

  /** Checks an expression, and adds the statements that it needs to the block being built. */
  abstract expression(expression: Syntax.Expression, isUsed?: boolean): Operand;

  abstract statement(statement: Syntax.Statement): void;

  /** Such as "GLSL ES 3.00". */
  get dialect(): string {
    return `GLSL ${this.isEs ? "ES " : ""}${(this.version / 100).toFixed(2)}`;
  }

  /** Whether the shader may use what an extension adds. One that is set to `warn` gives a warning for each use. */
  uses(extension: string, span: Span): boolean {
    const behavior = this.syntax.extensions.get(extension);
    if (behavior === "warn") this.warn("extension", `this uses the extension ${extension}`, span);
    return behavior !== undefined;
  }

  warn(code: string, message: string, span: Span): void {
    this.problems.push({ severity: "warning", code, message, span });
  }

  /** Notes that valid code cannot be translated, and gives a stand-in for its value. */
  refuse(feature: string, type: Type): Expression {
    this.current.refusal ??= new Inexpressible({}, feature, this.span);
    return type === voidType ? NOTHING : this.zero(type);
  }

  get isAtGlobalScope(): boolean {
    return this.scopes.length === 1;
  }

  scoped<Result>(check: () => Result): Result {
    this.scopes.push({ entries: new Map(), precisions: this.scope.precisions });
    try {
      return check();
    } finally {
      this.scopes.pop();
    }
  }

  private get scope(): Scope {
    return this.scopes[this.scopes.length - 1];
  }

  lookUp(name: string): Entry | undefined {
    for (let depth = this.scopes.length - 1; depth >= 0; depth--) {
      const entry = this.scopes[depth].entries.get(name);
      if (entry) return entry;
    }
    return undefined;
  }

  namesInScope(...kinds: Entry["kind"][]): string[] {
    return this.scopes.flatMap(({ entries }) =>
      [...entries].flatMap(([name, { kind }]) => (kinds.includes(kind) ? [name] : [])),
    );
  }

  requireUnreserved({ text, span }: Syntax.Name): void {
    const prefix = (this.version <= 300 ? /^(gl|_?webgl)_/ : /^gl_/).exec(text);
    if (prefix) throw new SourceError("declaration", `names that start with '${prefix[0]}' are reserved`, span);
    if (this.version <= 300 && text.includes("__"))
      throw new SourceError("declaration", "names that hold '__' are reserved", span);
  }

  define(name: Syntax.Name, entry: Entry): void {
    this.requireUnreserved(name);
    const earlier = this.scope.entries.get(name.text);
    if (earlier) throw redeclared(name, earlier.span);
    this.scope.entries.set(name.text, entry);
  }

  defineVariable(name: Syntax.Name, operand: Operand, shared?: Shared): void {
    this.define(name, { kind: "variable", operand, shared, span: name.span });
  }

  defaultPrecision(type: string): Precision | undefined {
    return this.scope.precisions.get(type);
  }

  setDefaultPrecision(type: string, precision: Precision): void {
    this.scope.precisions = new Map(this.scope.precisions).set(type, precision);
  }

  /** Holds back the statements that `check` adds. */
  capture<Result>(check: () => Result): Captured<Result> {
    const start = this.pending.length;
    const result = check();
    return { statements: this.pending.splice(start), result };
  }

  emitAll(statements: readonly Statement[]): void {
    for (let i = 0; i < statements.length; i++) this.pending.push(statements[i]);
  }

  /** Declares a variable of the checker's own, and gives a pointer to it. */
  local(name: string, type: Type, initializer?: Expression): Expression {
    const symbol = new Sym("var", name, pointerTo(type, "function"));
    this.emit(make.statement("var", symbol, initializer ? [initializer] : make.NO_ARGS, this.span));
    return this.use(symbol);
  }

  /** The value of an operand. */
  read({ node, components, isWriteOnly, span }: Operand): Expression {
    if (node.type.kind !== "pointer") return node;
    if (isWriteOnly) throw new SourceError("type-mismatch", "this is 'writeonly', so it cannot be read", span);
    const whole = make.load(node);
    return components ? make.swizzle(whole, components, span) : whole;
  }

  /** The operand as a value, which can no longer be written. */
  loaded(operand: Operand): Operand {
    return isPlace(operand) ? { ...operand, node: this.read(operand), components: undefined } : operand;
  }

  value(expression: Syntax.Expression): Operand {
    return this.loaded(this.expression(expression));
  }

  /** Evaluates an operand for its effects alone. */
  drop(operand: Operand): void {
    if (operand.node.has & Has.Effect && isConstructible(storedType(operand.node.type)))
      this.evaluate(this.read(operand));
    else if (operand.node.has & Has.Effect) this.pin(operand.node);
  }
}

export function newFunction(symbol: Sym, parameters: Signature["parameters"], qualifiers: string): UserFunction {
  return {
    symbol,
    parameters,
    qualifiers,
    calls: new Map(),
    hasPrototype: false,
    hasBody: false,
    definition: undefined,
    refusal: undefined,
  };
}

export function redeclared({ text, span }: Syntax.Name, earlier: Span): SourceError {
  return new SourceError("redeclared", `'${text}' is already declared`, span, [
    { message: "it is declared here", span: earlier },
  ]);
}
