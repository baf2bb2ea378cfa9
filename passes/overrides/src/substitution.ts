import {
  arrayOf,
  brokenGrid,
  brokenSize,
  bufferOf,
  type Constant,
  type ConstDeclaration,
  decides,
  type EntryPoint,
  type Expression,
  fold,
  foldOrReject,
  Has,
  isBuffer,
  LIMITS,
  make,
  type Node,
  node,
  type Override,
  type ScalarType,
  type Sym,
  suppliedValue,
  type TreeFunction,
  type Type,
  voidType,
  walkWhere,
  withArgs,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import { keyOf } from "./options.ts";

const invalid = (message: string, span?: Span): SourceError => new SourceError("override", message, span);

/** Gives overrides their values, one at a time, and replaces them in what uses them. */
export class Substitution {
  readonly constants: ConstDeclaration[] = [];
  private readonly values = new Map<Sym, Constant>();
  private readonly supplied: ReadonlyMap<string, number>;

  constructor(overrides: readonly Override[], constants: Readonly<Record<string, number>>) {
    this.supplied = new Map(Object.entries(constants));
    const settable = overrides.filter(({ derived }) => !derived);
    const keys = new Set(settable.map(keyOf));
    for (const key of this.supplied.keys()) {
      if (keys.has(key)) continue;
      const byName = settable.find(({ name }) => name === key);
      throw invalid(
        byName ? `'${key}' has an '@id', so its key in 'constants' is '${byName.id}'` : `there is no override '${key}'`,
        byName?.symbol.span,
      );
    }
  }

  /** Whether an override is supplied, or has a default that needs only those defined so far. */
  canDefine(override: Override): boolean {
    return (
      this.suppliedFor(override) !== undefined ||
      (override.initializer !== undefined && this.canApply(override.initializer))
    );
  }

  canApply(expression: Expression): boolean {
    let known = true;
    walkWhere(expression, Has.Override, ({ op }) => {
      known &&= this.values.has(op as Sym);
    });
    return known;
  }

  define(override: Override): void {
    const { symbol, name, initializer, derived } = override;
    const supplied = this.suppliedFor(override);
    if (supplied === undefined && !initializer) {
      throw invalid(
        `the override '${name}' has no default, so 'constants' needs a value for '${keyOf(override)}'`,
        symbol.span,
      );
    }
    const value =
      supplied === undefined
        ? (this.apply(initializer as Expression) as Constant).op.value
        : suppliedValue(override.name, override.symbol.type as ScalarType, supplied, override.symbol.span);
    const named = derived ? undefined : symbol.with({ kind: "const", name });
    if (named) this.constants.push({ symbol: named, name, value });
    this.values.set(symbol, node("constant", symbol.type, { value, name: named }, make.NO_ARGS, symbol.span));
  }

  /** Replaces overrides and evaluates what becomes constant. `evaluated` is false where a constant `&&` or `||` rules it out. */
  apply<N extends Node>(original: N, evaluated = true): N {
    if (!(original.has & Has.Override)) return original;
    const { kind, type, op, span } = original;
    if (kind === "value") return node("constant", type, (this.values.get(op) as Constant).op, make.NO_ARGS, span) as N;
    const first = this.apply(original.args[0] as Node, evaluated);
    const isDecided = kind === "logical" && decides(op, first as Expression);
    if (isDecided && !(original.has & Has.Runtime)) return first as N;
    const result = withArgs(original, [
      first,
      ...original.args.slice(1).map((arg) => this.apply(arg, evaluated && !isDecided)),
    ]);
    if (type === voidType && kind !== "builtin") return result;
    return (evaluated ? foldOrReject : fold)(result as Expression) as N;
  }

  applyToFunction(fn: TreeFunction): TreeFunction {
    return { ...fn, body: this.apply(fn.body), entryPoint: fn.entryPoint && this.applyToEntryPoint(fn.entryPoint) };
  }

  sizedArray(type: Type): Type | undefined {
    if (type.kind !== "array" || !type.sizedBy) return undefined;
    const count = (this.values.get(type.sizedBy) as Constant).op.value as number;
    if (isBuffer(type)) {
      if (count >= 1 && count % type.align === 0) return bufferOf(count, type.align);
      throw invalid(
        `the size of ${type.name} must be a positive multiple of ${type.align}, but is ${count}`,
        type.sizedBy.span,
      );
    }
    if (count >= 1 && count <= LIMITS.arrayLength && count * type.stride <= LIMITS.typeBytes)
      return arrayOf(type.element, count);
    throw invalid(`${type.name} cannot have ${count} elements`, type.sizedBy.span);
  }

  private suppliedFor(override: Override): number | undefined {
    return override.derived ? undefined : this.supplied.get(keyOf(override));
  }

  private applyToEntryPoint(entryPoint: EntryPoint): EntryPoint {
    const size = (attribute: string, expression: Expression): Constant => {
      const value = this.apply(expression) as Constant;
      const problem = brokenSize(attribute, value.op.value as number);
      if (problem) throw invalid(problem, expression.span);
      return value;
    };
    const workgroupSize = entryPoint.workgroupSize?.map((expression) => size("workgroup_size", expression));
    const problem = workgroupSize && brokenGrid(workgroupSize);
    if (problem) throw invalid(problem, workgroupSize[0].span);
    const subgroupSize = entryPoint.subgroupSize && size("subgroup_size", entryPoint.subgroupSize);
    if (workgroupSize && subgroupSize) {
      const lanes = subgroupSize.op.value as number;
      if (lanes < 4 || lanes > 128)
        throw invalid(`'@subgroup_size' must be from 4 to 128, but is ${lanes}`, subgroupSize.span);
      if ((workgroupSize[0].op.value as number) % lanes !== 0) {
        throw invalid(
          `the first workgroup size must be a multiple of the subgroup size, ${lanes}`,
          workgroupSize[0].span,
        );
      }
    }
    return { ...entryPoint, workgroupSize, subgroupSize };
  }
}
