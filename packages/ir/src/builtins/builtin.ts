import type { FloatControls } from "../float-controls.ts";
import type { Extension, Stage } from "../interface.ts";
import type { Ordering } from "../memory-model.ts";
import { SCALAR_TYPES } from "../types/numeric.ts";
import type { ScalarFamily } from "../types/type.ts";
import type { Arithmetic } from "../values/arithmetic.ts";
import type { Value } from "../values/value.ts";
import { parseSignature, type Signature } from "./signature.ts";

/** Computes one component. Its result is rounded or wrapped for it; a `boolean` stands for 0 or 1. */
export type Kernel = (n: Arithmetic, a: number, b: number, c: number, d: number) => number | boolean;

/** Computes one component from abstract integers. Overflow is checked for it. */
export type ExactKernel = (a: bigint, b: bigint, c: bigint) => bigint | boolean;

/** Computes a result that depends on whole vectors or matrices. */
export type WholeKernel = (n: Arithmetic, ...operands: never[]) => Value;

/** A range of operands that WGSL defines a result for, and the SPIR-V instruction does not. */
export type Guard = "division" | "shift" | "bit-range" | "bounds-order" | "texel";

/** One row of the builtin table. */
export interface Row {
  /** In the notation that `signature.ts` describes. A texture builtin has none: see `textures.ts`. */
  readonly signatures?: readonly string[];
  /** A builtin with a kernel can be evaluated at compile time. */
  readonly kernel?: Kernel;
  readonly exact?: ExactKernel;
  readonly whole?: WholeKernel;
  /**
   * The SPIR-V instruction: one name for all scalars, or one each for floats, signed integers, unsigned integers and
   * booleans. `-` means that there is none, and a pass spells the builtin out. `glsl.` marks GLSL.std.450.
   */
  readonly spirv: string;
  readonly guard?: Guard;
  /** SPIR-V has it and WGSL does not, so a pass spells it out. */
  readonly foreign?: true;
  /** It writes memory, or orders accesses to it. */
  readonly effect?: true;
  /** Its result may be ignored. */
  readonly mayIgnore?: true;
  readonly stages?: readonly Stage[];
  readonly extension?: Extension;
  /** The invocations that must reach it together. */
  readonly collective?: "barrier" | "derivative" | "subgroup";
  /** Where its result may differ although its operands do not: between any invocations, or only between subgroups. */
  readonly varies?: "invocation" | "subgroup";
}

export type Form = "function" | "unary" | "binary";

const FAMILIES: readonly ScalarFamily[] = ["float", "signed", "unsigned", "bool"];

/** Gives every field a place, so that all rows have one shape at run time, which keeps reading them fast. */
function completed(row: Row): Row {
  const { signatures, kernel, exact, whole, spirv, guard, foreign, effect, mayIgnore, stages, extension } = row;
  const { collective, varies } = row;
  return {
    signatures,
    kernel,
    exact,
    whole,
    spirv,
    guard,
    foreign,
    effect,
    mayIgnore,
    stages,
    extension,
    collective,
    varies,
  };
}

/** What one use of a builtin promises beyond its row. Only SPIR-V can say these. */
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
  /** The bits of the scalars for which SPIR-V has no instruction. -1 if it has none at all. */
  readonly emulatedFor: number;
  /** The same operation, with a promise that the operands need no guard. It prints the same. */
  readonly unguarded: Builtin;
  readonly qualifiers: Qualifiers | undefined;
  readonly #instructions: readonly string[];
  #signatures: readonly Signature[] | undefined;

  constructor(name: string, form: Form, row: Row, guarded = true, qualifiers?: Qualifiers) {
    this.name = name;
    this.form = form;
    this.qualifiers = qualifiers;
    this.row = guarded ? completed(row) : row;
    this.guard = guarded ? row.guard : undefined;
    this.isConst = row.kernel !== undefined || row.whole !== undefined;
    this.isTexture = row.signatures === undefined;
    this.#instructions = row.spirv.split(" ");
    this.emulatedFor = row.spirv === "-" ? -1 : 0;
    for (const { family, bit } of SCALAR_TYPES) if (this.instruction(family) === "-") this.emulatedFor |= bit;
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

  /** The name of the SPIR-V instruction for a first operand of this family. */
  instruction(family: ScalarFamily): string {
    return this.#instructions[this.#instructions.length === 1 ? 0 : FAMILIES.indexOf(family)];
  }
}
