import type { AddedOperation } from "../constructs.ts";
import type { FloatControls } from "../float-controls.ts";
import type { Extension, Stage } from "../interface.ts";
import type { Ordering } from "../memory-model.ts";
import type { Expression, Node } from "../tree/node.ts";
import type { Arithmetic } from "../values/arithmetic.ts";
import type { Value } from "../values/value.ts";
import { parseSignature, type Signature } from "./signature.ts";

/** Computes one component. Its result is rounded or wrapped for it; a `boolean` stands for 0 or 1. */
export type Kernel = (n: Arithmetic, a: number, b: number, c: number, d: number) => number | boolean;

/** Computes one component from abstract integers. Overflow is checked for it. */
export type ExactKernel = (a: bigint, b: bigint, c: bigint) => bigint | boolean;

/** Computes a result that depends on whole vectors or matrices. */
export type WholeKernel = (n: Arithmetic, ...operands: never[]) => Value;

/** A range of operands for which the IR defines a result, and hardware may not. `guards.ts` has the rules. */
export type Guard = "division" | "shift" | "bit-range" | "bounds-order" | "texel";

/** Says what is wrong with the constant operands of a well-typed call, if anything is. */
export type Constraint = (args: readonly Expression[], builtin: Builtin) => string | undefined;

export interface Comparison {
  /** The operator that gives the other answer, unless an operand is a NaN. */
  readonly opposite: "==" | "!=" | "<" | "<=" | ">" | ">=";
  /** For an ordering, the position of the operand that is the lesser when it holds. */
  readonly lesser?: 0 | 1;
  readonly orEqual: boolean;
}

export interface Derivative {
  /** With `both`, it is the sum of the magnitudes along the two. */
  readonly axis: "x" | "y" | "both";
  readonly fineness: "fine" | "coarse" | "either";
}

/** Combines a value from each invocation of a subgroup. */
export interface Reduction {
  readonly combiner: "+" | "*" | "min" | "max" | "&" | "|" | "^";
  /** Whose values an invocation gets: everyone's, or those of the invocations before it, with or without its own. */
  readonly scan: "reduce" | "inclusive" | "exclusive";
}

/** Takes a value from another invocation. */
export interface Exchange {
  readonly source: "at" | "first" | "up" | "down" | "xor" | "inQuad" | "swap";
  /** For a swap within a quad: 0 along x, 1 along y, and 2 across the diagonal. */
  readonly direction?: number;
}

/** What a texture builtin does, from which `textures.ts` works out its parameters. */
export interface TextureUse {
  readonly action: "query" | "load" | "store" | "sample" | "gather";
  readonly query?: "size" | "layers" | "levels" | "samples";
  /** How a sample chooses its mip level. `base-clamped` also stays half a texel inside the edges. */
  readonly level?: "implicit" | "biased" | "gradient" | "explicit" | "base" | "base-clamped";
  /** It compares depths with a reference. */
  readonly compares?: true;
}

/** One row of the builtin table. It says all that is known of a builtin: nothing is read from the spelling of a name. */
export interface Row {
  /** In the notation that `signature.ts` describes. A texture builtin has `texture` in their place. */
  readonly signatures?: readonly string[];
  /** A builtin with a kernel can be evaluated at compile time. */
  readonly kernel?: Kernel;
  readonly exact?: ExactKernel;
  readonly whole?: WholeKernel;
  /** The builtins of one subject are variations on each other. */
  readonly subject?: "atomic" | "barrier" | "derivative" | "subgroup" | "quad" | "texture" | "packing" | "bit-count";
  readonly guard?: Guard;
  /** The positions of the one or two operands that are checked as soon as they are known, and that a guard is about. */
  readonly checked?: readonly number[];
  readonly constraint?: Constraint;
  /** Whether it can overflow in a const-expression. Unless given, it can just when it gives floats. */
  readonly overflows?: boolean;
  /** It is outside the core set of builtins, so only some languages have a name for it. */
  readonly foreign?: true;
  /** It writes memory, or orders accesses to it. */
  readonly effect?: true;
  /** Its result may be ignored. */
  readonly mayIgnore?: true;
  readonly stages?: readonly Stage[];
  readonly extension?: Extension;
  /** The invocations that must reach it together. */
  readonly collective?: "barrier" | "derivative" | "subgroup";
  /** The position of an operand that must be the same in all those invocations. */
  readonly uniformOperand?: number;
  /** Where its result may differ although its operands do not: between any invocations, or only between subgroups. */
  readonly varies?: "invocation" | "subgroup";
  /** The memory that a barrier orders. */
  readonly orders?: "workgroup" | "storage" | "texture";
  /** What an atomic does to its memory. An `update` takes one value and gives the old one. */
  readonly atomic?: "load" | "store" | "update" | "compare-exchange";
  readonly comparison?: Comparison;
  readonly derivative?: Derivative;
  readonly reduction?: Reduction;
  readonly exchange?: Exchange;
  readonly texture?: TextureUse;
  /** It is not in the table, but extends a language. This stands in for `signatures`. */
  readonly added?: AddedOperation;
}

export type Form = "function" | "unary" | "binary";

/** Gives every field a place, so that all rows have one shape at run time, which keeps reading them fast. */
// biome-ignore format: a list of names reads best in a few lines
const BLANK_ROW: Record<keyof Row, undefined> = {
  signatures: undefined, kernel: undefined, exact: undefined, whole: undefined, subject: undefined, guard: undefined,
  checked: undefined, constraint: undefined, overflows: undefined, foreign: undefined, effect: undefined,
  mayIgnore: undefined, stages: undefined, extension: undefined, collective: undefined, uniformOperand: undefined,
  varies: undefined, orders: undefined, atomic: undefined, comparison: undefined, derivative: undefined,
  reduction: undefined, exchange: undefined, texture: undefined, added: undefined,
};

/** What one use of a builtin promises beyond its row. */
export interface Qualifiers {
  readonly floatControls?: FloatControls;
  readonly ordering?: Ordering;
}

/** A builtin function or an operator. */
export class Builtin {
  readonly name: string;
  readonly form: Form;
  readonly row: Row;
  readonly guard: Guard | undefined;
  readonly isConst: boolean;
  readonly isTexture: boolean;
  /** The same operation, with a promise that the operands need no guard. It prints the same. */
  readonly unguarded: Builtin;
  readonly qualifiers: Qualifiers | undefined;
  #signatures: readonly Signature[] | undefined;

  constructor(name: string, form: Form, row: Row, guarded = true, qualifiers?: Qualifiers) {
    this.name = name;
    this.form = form;
    this.qualifiers = qualifiers;
    this.row = guarded ? { ...BLANK_ROW, ...row } : row;
    this.guard = guarded ? row.guard : undefined;
    this.isConst = row.kernel !== undefined || row.whole !== undefined;
    this.isTexture = row.texture !== undefined;
    this.unguarded = this.guard ? new Builtin(name, form, this.row, false) : this;
  }

  /** The same operation, unguarded, with more promises. */
  qualified(qualifiers: Qualifiers): Builtin {
    return new Builtin(this.name, this.form, this.row, false, qualifiers);
  }

  /** Parsed on first use, which keeps start-up short. */
  get signatures(): readonly Signature[] {
    this.#signatures ??= (this.row.signatures ?? []).map(parseSignature);
    return this.#signatures;
  }
}

/** How an operation on floats must be computed, if it says. */
export const floatControlsOf = (node: Node): FloatControls | undefined =>
  node.kind === "builtin" ? node.op.qualifiers?.floatControls : undefined;

export const orderingOf = (node: Node): Ordering | undefined =>
  node.kind === "builtin" ? node.op.qualifiers?.ordering : undefined;
