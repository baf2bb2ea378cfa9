import { SourceError } from "@nanoshade/pipeline";
import type { Builtin } from "../builtins/builtin.ts";
import { resolveOverload } from "../builtins/overload.ts";
import { type BuiltinName, builtinNamed } from "../builtins/table.ts";
import type { Instruction } from "../graph/graph.ts";
import type { Stage } from "../interface.ts";
import { LIMITS } from "../limits.ts";
import type { FunctionHeader } from "../module.ts";
import type { Sym } from "../symbol.ts";
import { Builder, type Operand } from "../tree/builder.ts";
import { foldOrReject } from "../tree/fold.ts";
import * as make from "../tree/make.ts";
import { type Constant, type Expression, type Node, node, type Safety, type Statement } from "../tree/node.ts";
import { partCount } from "../types/composite.ts";
import { describeMismatch } from "../types/mismatch.ts";
import { isNumeric, Scalars, scalarOf, u32, vectorOf, withScalar } from "../types/numeric.ts";
import {
  isConstructible,
  isHandle,
  isIndexable,
  type ScalarType,
  storedType,
  type Type,
  voidType,
} from "../types/type.ts";
import { type Environment, verifyExpression } from "../verify/expression.ts";
import { verifyInstruction, verifyReturn } from "../verify/module.ts";
import { type ConstantValue, checkedValue } from "./constants.ts";
import { BuildError, check, checkExpression, reporting } from "./misuse.ts";

/** The stages that a function can run in, and the thing in it that says so. */
export interface StageLimit {
  readonly stages: readonly Stage[];
  readonly cause: string;
}

/** What the builder of a function's body knows of the module around it. */
export interface Surroundings extends Environment {
  readonly stageLimits: Map<Sym, StageLimit>;
}

/** An expression is a tree, so one that is used twice at each of many steps grows out of all bounds. */
const MAX_NODES = LIMITS.expansion;

/** A `Builder` that takes nothing on trust: a call that would make an invalid program throws `BuildError`. */
export abstract class CheckedBuilder extends Builder implements Environment {
  readonly functions: ReadonlyMap<Sym, FunctionHeader>;
  protected readonly header: FunctionHeader;
  /** The function's own symbols that can be used here. */
  protected readonly visible: Set<Sym>;
  protected isFinished = false;
  private readonly module: Surroundings;
  private readonly extents = new WeakMap<Expression, { readonly depth: number; readonly nodes: number }>();

  constructor(header: FunctionHeader, module: Surroundings) {
    super();
    this.header = header;
    this.module = module;
    this.functions = module.functions;
    this.visible = new Set(header.parameters.map(({ symbol }) => symbol));
    const { entryPoint, name } = header;
    if (entryPoint) this.limitStages({ stages: [entryPoint.stage], cause: `the entry point '${name}'` });
  }

  canSee(symbol: Sym): boolean {
    return this.visible.has(symbol) || this.module.canSee(symbol);
  }

  override constant(type: Type, value: ConstantValue): Constant {
    return make.constant(type, checkedValue(type, value), this.span);
  }

  override zero(type: Type): Constant {
    check(isConstructible(type), `${type.name} has no zero value`);
    return super.zero(type);
  }

  override load(pointer: Expression): Expression {
    check(pointer.type.kind === "pointer", `a load is from ${pointer.type.name}, which is not a pointer`);
    return this.checked(super.load(pointer));
  }

  /** A member by name or position, or a component, column or element by position. */
  override part(base: Expression, which: number | string): Expression {
    const type = storedType(base.type);
    const position =
      typeof which === "number"
        ? which
        : type.kind === "struct"
          ? type.members.findIndex(({ name }) => name === which)
          : -1;
    const count = type.kind === "array" ? type.count || 2 ** 32 : type.kind === "scalar" ? 0 : partCount(type);
    check(Number.isInteger(position) && position >= 0 && position < count, `${type.name} has no part '${which}'`);
    if (type.kind !== "struct" && type.kind !== "vector") return this.index(base, this.u32(position));
    return this.checked(make.member(base, position, this.span));
  }

  override index(base: Expression, position: Expression, safety: Safety = "guarded"): Expression {
    const type = storedType(base.type);
    check(isIndexable(type), `${type.name} cannot be indexed`);
    return this.checked(make.index(base, position, safety, this.span));
  }

  /** Components by position, or as letters: "zyx" or "bgr". */
  override swizzle(vector: Expression, components: readonly number[] | string): Expression {
    check(vector.type.kind === "vector", `${vector.type.name} is not a vector value`);
    return this.checked(make.swizzle(vector, componentsOf(vector.type, components), this.span));
  }

  override construct(type: Type, parts: readonly Expression[]): Expression {
    return this.checked(node("construct", type, undefined, parts, this.span));
  }

  override convert(value: Expression, scalar: ScalarType, safety: Safety = "guarded"): Expression {
    const converts = isNumeric(value.type) && (value.type.kind !== "matrix" || scalar.bit & Scalars.float);
    check(converts && scalar.kind === "scalar", `${value.type.name} cannot be converted to ${scalar.name}`);
    const type = withScalar(value.type, scalar);
    return type === value.type ? value : this.checked(node("convert", type, safety, [value], this.span));
  }

  bitcast(value: Expression, type: Type): Expression {
    const hasBits = ({ kind, bit }: Type): boolean => kind !== "matrix" && (bit & Scalars.numeric) !== 0;
    check(hasBits(value.type) && hasBits(type), `${value.type.name} cannot be bitcast to ${type.name}`);
    return type === value.type ? value : this.checked(node("bitcast", type, undefined, [value], this.span));
  }

  /** Applies an operator or a builtin function. Scalars are promoted to vectors if it takes them no other way. */
  override op(builtin: BuiltinName | Builtin, ...operands: Operand[]): Expression {
    const op = typeof builtin === "string" ? reporting(() => builtinNamed(builtin, operands.length)) : builtin;
    for (const operand of operands) if (typeof operand !== "number") checkExpression(operand, "an operand");
    const given = this.typedOperands(op, operands).map((arg) => this.valueOfHandle(arg));
    const width = Math.max(1, ...given.map(({ type }) => (type.kind === "vector" ? type.count : 1)));
    const promoted = (arg: Expression): Expression =>
      arg.type.kind === "scalar" ? this.splat(arg, vectorOf(arg.type, width)) : arg;
    const args = width === 1 || resolveOverload(op, given) ? given : given.map(promoted);
    const overload = resolveOverload(op, args);
    check(overload, `'${op.name}' does not take (${given.map(({ type }) => type.name).join(", ")})`);
    const result = this.checked(node("builtin", overload.result, op, args, this.span));
    if (op.row.stages) this.limitStages({ stages: op.row.stages, cause: `'${op.name}'` });
    return result;
  }

  /** A plain number takes the type of its parameter. */
  override call(fn: Sym, args: readonly Operand[]): Expression {
    const callee = this.functions.get(fn);
    check(!callee?.entryPoint, `'${fn.name}' is an entry point, and cannot be called`);
    const values = args.map((arg, i) =>
      this.valueOfHandle(this.typed(arg, callee?.parameters[i]?.symbol.type ?? u32, "an argument")),
    );
    const result = this.checked(super.call(fn, values));
    const limit = this.module.stageLimits.get(fn);
    if (limit) this.limitStages(limit);
    return result;
  }

  override let(value: Expression, name?: string): Expression {
    checkExpression(value, "the value of a let");
    check(isConstructible(value.type) || value.type.kind === "pointer", `a let cannot hold ${value.type.name}`);
    return super.let(value, name);
  }

  /** A plain number takes the type of what it is stored to. */
  override store(pointer: Expression, value: Operand): void {
    super.store(pointer, this.typed(value, storedType(pointer.type), "a stored value"));
  }

  /** A plain number takes the function's result type. */
  override return(value?: Operand): void {
    super.return(value === undefined ? value : this.typed(value, this.header.symbol.type, "a result"));
  }

  override evaluate(value: Expression): void {
    const { type } = value;
    check(type === voidType || isConstructible(type) || isHandle(type), `${type.name} cannot be evaluated`);
    super.evaluate(value);
  }

  /** The invocation goes on as a helper, whose writes have no effect. */
  discard(): void {
    this.limitStages({ stages: ["fragment"], cause: "'discard'" });
    this.emit(make.statement("discard", undefined, make.NO_ARGS, this.span));
  }

  private typed(operand: Operand, type: Type, what: string): Expression {
    if (typeof operand === "number") return this.constant(type, operand);
    checkExpression(operand, what);
    return operand;
  }

  /** A texture or a sampler may be given as its variable. */
  protected valueOfHandle(arg: Expression): Expression {
    return arg.type.kind === "pointer" && isHandle(arg.type.element) ? this.load(arg) : arg;
  }

  protected checkStatement(statement: Statement): void {
    check(!this.isFinished, `the body of '${this.header.name}' is finished`);
    const { kind } = statement;
    reporting(() => {
      if (kind === "return") verifyReturn(this.header, statement.args[0], this);
      else if (kind === "let" || kind === "store" || kind === "evaluate")
        verifyInstruction(statement as Instruction, this);
      else if (kind === "var" && statement.args[0]) verifyExpression(statement.args[0], this);
    });
    this.limitByOperands(statement);
    if (kind === "var") {
      const type = storedType(statement.op.type);
      check(isConstructible(type), `a variable cannot hold ${type.name}`);
    }
  }

  /** Checks an expression that a statement is about to use. */
  protected expect(value: Expression, types: readonly Type[], what: string): void {
    checkExpression(value, what);
    reporting(() => verifyExpression(value, this));
    if (!types.includes(value.type)) throw new BuildError(describeMismatch(what, value.type, types));
  }

  /** Checks the cases of a switch, or of an indirect branch. */
  protected checkSelectors(selector: Expression, keys: readonly number[]): void {
    check(keys.length < LIMITS.selectors, `a switch can have at most ${LIMITS.selectors} selectors, with its default`);
    check(new Set(keys).size === keys.length, "a switch repeats a selector");
    for (const key of keys) checkedValue(scalarOf(selector.type), key);
  }

  protected limitStages(limit: StageLimit): void {
    const { stageLimits } = this.module;
    const known = stageLimits.get(this.header.symbol);
    const stages = limit.stages.filter((stage) => !known || known.stages.includes(stage));
    check(stages.length > 0, `${limit.cause} is for ${limit.stages.join(" and ")} shaders, and ${known?.cause} is not`);
    if (stages.length !== known?.stages.length) {
      stageLimits.set(this.header.symbol, { stages, cause: limit.cause });
    }
  }

  private limitByOperands({ args }: Node): void {
    if (args.some(({ type }) => type.kind === "pointer" && type.space === "workgroup")) {
      this.limitStages({ stages: ["compute"], cause: "workgroup memory" });
    }
  }

  /** Checks a new node, and applies the rules of const-expressions to it. */
  protected checked(expression: Expression): Expression {
    let depth = 1;
    let nodes = 1;
    for (const arg of expression.args) {
      const extent = this.extents.get(arg);
      depth = Math.max(depth, (extent?.depth ?? 0) + 1);
      nodes += extent?.nodes ?? 1;
    }
    const fits = depth < LIMITS.expressionDepth && nodes <= MAX_NODES;
    check(fits, "this expression is too deep or too large: give a part of it a name, with 'let'");
    this.extents.set(expression, { depth, nodes });
    reporting(() => verifyExpression(expression, this));
    this.limitByOperands(expression);
    try {
      return foldOrReject(expression);
    } catch (error) {
      check(!(error instanceof SourceError), `${(error as Error).message} (a value in a 'let' is not a constant)`);
      throw error;
    }
  }
}

/** The positions that a swizzle of a vector names. */
export function componentsOf(vector: Type, components: readonly number[] | string): readonly number[] {
  const letters = typeof components === "string" && /^[rgba]+$/.test(components) ? "rgba" : "xyzw";
  const positions = typeof components === "string" ? [...components].map((name) => letters.indexOf(name)) : components;
  const exist = positions.every(
    (position) => Number.isInteger(position) && position >= 0 && position < partCount(vector),
  );
  const isValid = vector.kind === "vector" && exist && positions.length >= 1 && positions.length <= 4;
  check(isValid, `${vector.name} has no swizzle '${components}'`);
  return positions;
}
