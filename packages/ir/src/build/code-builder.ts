import type { KeysOf } from "@nanoshade/pipeline";
import { builtinFunctions, type FunctionName } from "../builtins/table.ts";
import { type TextureRole, textureSignature } from "../builtins/textures.ts";
import { LIMITS } from "../limits.ts";
import { relaxedIf, relaxedPrecision } from "../precision.ts";
import { Sym } from "../symbol.ts";
import type { Operand } from "../tree/builder.ts";
import * as make from "../tree/make.ts";
import type { Expression } from "../tree/node.ts";
import { partCount } from "../types/composite.ts";
import { isNumeric, preferredScalar, Scalars, scalarOf, scalarOrVector } from "../types/numeric.ts";
import {
  isConstructible,
  type MatrixType,
  pointerTo,
  sameType,
  storedType,
  type Type,
  type VectorType,
} from "../types/type.ts";
import { AccessChain } from "./access.ts";
import { CheckedBuilder } from "./checked-builder.ts";
import { check, checkKeys } from "./misuse.ts";

export type TextureFunction = Extract<FunctionName, `texture${string}`>;

/** The operands of a texture builtin, by role. */
export type TextureOperands = { readonly texture: Expression } & { readonly [Role in TextureRole]?: Operand };

export interface LocalOptions {
  /** Lets it be computed at medium precision. A target that has no such mark computes in full. */
  readonly relaxed?: boolean;
}

export const LOCAL_OPTIONS: KeysOf<LocalOptions> = { relaxed: true };

const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** Throws unless a value or a variable of this type can be marked as relaxed. */
export function checkRelaxable(type: Type): void {
  let element = storedType(type);
  while (element.kind === "array") element = element.element;
  const is32Bits = element.bit & (Scalars.f32 | Scalars.i32 | Scalars.u32);
  check(is32Bits || element.kind === "texture", `${type.name} has no relaxed precision`);
}

/** The symbol of a function's own variable. */
export function localSymbol(name: string, type: Type, options: LocalOptions): Sym {
  checkKeys(options, LOCAL_OPTIONS, `the variable '${name}'`);
  const { relaxed = false } = options;
  if (relaxed) checkRelaxable(type);
  return relaxedIf(relaxed, new Sym("var", name, pointerTo(type, "function")));
}

/**
 * What structured and goto-style code share: the conveniences that C-like languages have, and the IR has no node for.
 */
export abstract class CodeBuilder extends CheckedBuilder {
  /** Starts a path into a variable, through its pointer, or into a value. */
  access(base: Expression): AccessChain {
    return new AccessChain(this, base);
  }

  /** Evaluates an expression here, and lets a target compute its last step at medium precision. */
  relaxed(value: Expression, name = "t"): Expression {
    checkRelaxable(value.type);
    check(isConstructible(value.type), `${value.type.name} has no relaxed precision`);
    const symbol = relaxedPrecision.put(new Sym("let", name, value.type), true);
    this.emit(make.statement("let", symbol, [value], this.span));
    return this.use(symbol);
  }

  /** A vector from one scalar, or from the components of scalars, vectors and matrices. They are converted. */
  vector(type: VectorType, ...parts: Operand[]): Expression {
    check(type.kind === "vector", `${type.name} is not a vector type`);
    const values = this.converted(type, parts);
    if (values.length === 1 && values[0].type === type) return values[0];
    const count = values.reduce(
      (sum, part) => sum + (part.type.kind === "matrix" ? Infinity : partCount(part.type)),
      0,
    );
    if (count === type.count || count === 1) return this.construct(type, values);
    return this.construct(type, this.scalarsOf(type, values, type.count));
  }

  /**
   * A matrix from its columns, or from all its components in order. One scalar gives a diagonal matrix. Another
   * matrix is cut down to size, or filled out from the identity.
   */
  matrix(type: MatrixType, ...parts: Operand[]): Expression {
    check(type.kind === "matrix", `${type.name} is not a matrix type`);
    const { element: column, count, scalar } = type;
    const values = this.converted(type, parts);
    if (values.length === count && values.every((value) => value.type === column)) return this.construct(type, values);
    const build = (at: (column: number, row: number) => Expression): Expression => {
      const columns = range(count).map((c) => range(column.count).map((r) => at(c, r)));
      return this.construct(
        type,
        columns.map((scalars) => this.construct(column, scalars)),
      );
    };
    const only = values.length === 1 && values[0].type.kind !== "vector" && this.pin(values[0]);
    if (!only) {
      const scalars = this.scalarsOf(type, values, count * column.count);
      return build((c, r) => scalars[c * column.count + r]);
    }
    const source = only.type;
    if (source.kind !== "matrix") return build((c, r) => (c === r ? only : this.zero(scalar)));
    const isInside = (c: number, r: number): boolean => c < source.count && r < source.element.count;
    return build((c, r) => (isInside(c, r) ? this.part(this.part(only, c), r) : this.constant(scalar, c === r)));
  }

  /** One boolean, which says whether two values of any one type are equal in every part. */
  equal(left: Expression, right: Expression): Expression {
    const { type } = left;
    check(
      sameType(type, right.type) && isConstructible(type),
      `${type.name} cannot be compared with ${right.type.name}`,
    );
    check(type.size / 4 <= LIMITS.expansion, `${type.name} is too large to compare whole`);
    if (type.kind === "scalar") return this.op("==", left, right);
    if (type.kind === "vector") return this.op("all", this.op("==", left, right));
    const [a, b] = this.pinAll([left, right]);
    let tests = range(partCount(type)).map((i) => this.equal(this.part(a, i), this.part(b, i)));
    // Pairing them up keeps the expression shallow, and naming some keeps it small.
    for (let level = 1; tests.length > 1; level++) {
      const all = level % 4 === 0 ? this.pinAll(tests) : tests;
      tests = range(Math.ceil(all.length / 2)).map((i) =>
        2 * i + 1 < all.length ? this.op("&", all[2 * i], all[2 * i + 1]) : all[2 * i],
      );
    }
    return tests[0];
  }

  notEqual(left: Expression, right: Expression): Expression {
    return this.not(this.equal(left, right));
  }

  /** Samples, loads, stores or queries a texture. A plain number takes the type that its role needs. */
  texture(name: TextureFunction, operands: TextureOperands): Expression {
    const builtin = builtinFunctions.get(name);
    const type = storedType(operands.texture.type);
    const signature = builtin?.isTexture && type.kind === "texture" && textureSignature(builtin, type);
    check(builtin && signature, `'${name}' does not take ${type.name}`);
    const stray = Object.keys(operands).find((key) => !signature.parameters.some(({ role }) => role === key));
    check(!stray, `'${name}' of ${type.name} takes no '${stray}'`);
    const args = signature.parameters.flatMap(({ role, accepts, optional }) => {
      const operand = operands[role];
      check(operand !== undefined || optional, `'${name}' of ${type.name} needs '${role}'`);
      if (typeof operand !== "number") return operand ?? [];
      check(!("kind" in accepts), `the ${role} cannot be a number`);
      const scalar = preferredScalar(accepts.scalars & ~Scalars.abstract);
      return this.constant(scalarOrVector(scalar, accepts.shape === "vector" ? accepts.count : 1), operand);
    });
    return this.op(builtin, ...args);
  }

  private converted(type: Type, parts: readonly Operand[]): Expression[] {
    const scalar = scalarOf(type);
    return parts.map((part) => {
      if (typeof part === "number") return this.constant(scalar, part);
      check(isNumeric(part.type), `${type.name} cannot be made from ${part.type.name}`);
      // There are no matrices of integers, so those are converted a component at a time.
      return part.type.kind === "matrix" && type.kind === "vector" ? part : this.convert(part, scalar);
    });
  }

  /** The first `count` components of some values. Only the last value may have any left over. */
  private scalarsOf(type: Type, values: readonly Expression[], count: number): Expression[] {
    const spread = (value: Expression): Expression[] =>
      value.type.kind === "scalar" ? [value] : range(partCount(value.type)).flatMap((i) => spread(this.part(value, i)));
    const each = this.pinAll(values).map(spread);
    const all = each.flat();
    const fits = all.length >= count && all.length - each[each.length - 1].length < count;
    check(fits, `${type.name} has ${count} components, and is given ${all.length}`);
    return all.slice(0, count).map((scalar) => this.convert(scalar, scalarOf(type)));
  }
}
