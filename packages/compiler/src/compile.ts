import { SPIRV_VERSIONS, type SpirvOptions } from "@nanoshade/emit-spirv";
import { emitWgsl, minify, type Renaming, renamings } from "@nanoshade/emit-wgsl";
import {
  type FixedOverride,
  fixedOverrides,
  GUARANTEES,
  type MovedBinding,
  movedBindings,
  type OfferedOverride,
  offeredOverrides,
  type RelaxedGuarantee,
  type RelaxOption,
  relaxedGuarantees,
  type TargetOption,
  TEXEL_FORMATS,
} from "@nanoshade/ir";
import type { LegalizeOptions } from "@nanoshade/legalize";
import { type SpecializationConstant, specializationConstants } from "@nanoshade/lower";
import { CompileError, type Diagnostic, type RunResult } from "@nanoshade/pipeline";
import type { ReadOptions } from "@nanoshade/read-spirv";
import type { Specialization } from "@nanoshade/specialize";
import { requireBinary } from "@nanoshade/spirv";
import { spirvToSpirvOptimized, spirvToWgslOptimized, wgslToSpirvOptimized, wgslToWgslOptimized } from "./optimize.ts";
import { wgslToSpirv, wgslToTree, wgslToWgsl } from "./pipelines.ts";
import { spirvToSpirv, spirvToWgsl } from "./spirv-pipelines.ts";

/** WGSL text, or a SPIR-V binary. */
export type Shader = string | Uint32Array | Uint8Array;

/** The options for SPIR-V that becomes WGSL. They do nothing for WGSL input. */
export interface PortingOptions extends LegalizeOptions, RelaxOption, Pick<ReadOptions, "storageFormat"> {}

/** What `check` takes. */
export interface CheckOptions extends Specialization, TargetOption, PortingOptions {}

interface OptimizeOption {
  /** Make the shader smaller and faster. It computes the same, and uses the same bindings. */
  readonly optimize?: boolean;
}

/** What `compile` takes to write SPIR-V. */
export interface ToSpirv
  extends OptimizeOption,
    Specialization,
    TargetOption,
    SpirvOptions,
    Pick<PortingOptions, "flipY" | "relax" | "storageFormat"> {
  readonly to: "spirv";
}

/** What `compile` takes to write WGSL. */
export interface ToWgsl extends OptimizeOption, CheckOptions {
  readonly to: "wgsl";
  /** Write the shortest text. Entry points and overrides keep their names. */
  readonly minify?: boolean;
}

/** What `compile` gives for `to: "spirv"`. */
export interface SpirvResult {
  readonly output: Uint32Array;
  /** Warnings and information. */
  readonly diagnostics: Diagnostic[];
  /** The overrides that were left open, each with the id to set it by. */
  readonly overrides: SpecializationConstant[];
  /** For SPIR-V input: the specialization constants that can no longer be set. */
  readonly fixedOverrides: FixedOverride[];
  /** The guarantees that `relax` gave up. */
  readonly relaxed: RelaxedGuarantee[];
}

/** What `compile` gives for `to: "wgsl"`. */
export interface WgslResult {
  readonly output: string;
  /** Warnings and information. */
  readonly diagnostics: Diagnostic[];
  /** The entry points and overrides that could not keep their names. */
  readonly renamed: Renaming[];
  /** For SPIR-V input: every binding that moved or was added. */
  readonly bindings: MovedBinding[];
  /** For SPIR-V input: the specialization constants that became overrides, and those that can no longer be set. */
  readonly overrides: OfferedOverride[];
  readonly fixedOverrides: FixedOverride[];
  /** The guarantees that `relax` gave up. */
  readonly relaxed: RelaxedGuarantee[];
}

export const PUSH_CONSTANT_FORMS = ["buffer", "uniform", "storage", "immediate"] as const;

function requireOneOf(option: string, value: string | undefined, allowed: readonly unknown[]): void {
  if (value === undefined || allowed.includes(value)) return;
  throw new TypeError(`'${option}' must be one of "${allowed.join('", "')}"`);
}

function requireGuarantees({ relax }: RelaxOption): void {
  if (relax === undefined || typeof relax === "boolean") return;
  if (!Array.isArray(relax)) throw new TypeError("'relax' must be true, false or a list of guarantees");
  for (const name of relax) requireOneOf("relax", name, GUARANTEES);
}

/** Whatever is not a string is taken for SPIR-V, so the message names both. */
export const requireShader = (notText: unknown): void =>
  requireBinary(notText, "a shader must be a string of WGSL, or");

/** The reader takes bytes as well as words, in either order. */
function binaryOf(shader: Shader, { storageFormat, pushConstants }: PortingOptions): Uint32Array {
  requireShader(shader);
  requireOneOf("storageFormat", storageFormat, TEXEL_FORMATS);
  requireOneOf("pushConstants", pushConstants, PUSH_CONSTANT_FORMS);
  return shader as Uint32Array;
}

/** Only the front end knows what each feature of a target allows, so a translation is shown to it. */
function requireSupported({ output, diagnostics }: RunResult<string>, { target }: TargetOption): void {
  const errors = check(output, { target }).filter(({ severity }) => severity === "error");
  const unplaced = errors.map((error) => {
    const message = `${error.message} (in the translation: ${output.split("\n")[error.line - 1]?.trim().slice(0, 200)})`;
    return { ...error, message, line: 0, column: 0, offset: 0, length: 0, notes: [] };
  });
  if (errors.length > 0) throw new CompileError([...diagnostics, ...unplaced]);
}

const PLAIN = { fromWgsl: wgslToWgsl, fromSpirv: spirvToWgsl };
const OPTIMIZING: typeof PLAIN = { fromWgsl: wgslToWgslOptimized, fromSpirv: spirvToWgslOptimized };
const minifying = new Map<typeof PLAIN, typeof PLAIN>();

function pipelinesToWgsl(options: Omit<ToWgsl, "to">): typeof PLAIN {
  const base = options.optimize ? OPTIMIZING : PLAIN;
  if (!options.minify) return base;
  const { fromWgsl, fromSpirv } = base;
  const edited = minifying.get(base) ?? {
    fromWgsl: fromWgsl.replace(emitWgsl, minify),
    fromSpirv: fromSpirv.replace(emitWgsl, minify),
  };
  minifying.set(base, edited);
  return edited;
}

function toWgsl(shader: Shader, options: Omit<ToWgsl, "to">): RunResult<string> {
  const { fromWgsl, fromSpirv } = pipelinesToWgsl(options);
  if (typeof shader === "string") return fromWgsl.run(shader, options);
  const result = fromSpirv.run(binaryOf(shader, options), options);
  if (options.target) requireSupported(result, options);
  return result;
}

/**
 * Translates a shader, with every check that WGSL asks for. Throws `CompileError` if it is not valid, or uses what the
 * other language cannot express. Without `entryPoint`, every entry point is kept. Without `constants`, overrides can
 * still be set afterwards.
 */
export function compile(shader: Shader, options: ToSpirv): SpirvResult;
export function compile(shader: Shader, options: ToWgsl): WgslResult;
export function compile(shader: Shader, options: ToSpirv | ToWgsl): SpirvResult | WgslResult;
export function compile(shader: Shader, options: ToSpirv | ToWgsl): SpirvResult | WgslResult {
  requireGuarantees(options ?? {});
  if (options?.to === "wgsl") {
    const { output, diagnostics, recorded } = toWgsl(shader, options);
    return {
      output,
      diagnostics,
      renamed: recorded(renamings),
      bindings: recorded(movedBindings),
      overrides: recorded(offeredOverrides),
      fixedOverrides: recorded(fixedOverrides),
      relaxed: recorded(relaxedGuarantees),
    };
  }
  if (options?.to !== "spirv") throw new TypeError(`compile needs the option 'to', which is "spirv" or "wgsl"`);
  requireOneOf("spirvVersion", options.spirvVersion, SPIRV_VERSIONS);
  const { output, diagnostics, recorded } =
    typeof shader === "string"
      ? (options.optimize ? wgslToSpirvOptimized : wgslToSpirv).run(shader, options)
      : (options.optimize ? spirvToSpirvOptimized : spirvToSpirv).run(binaryOf(shader, options), options);
  return {
    output,
    diagnostics,
    overrides: recorded(specializationConstants),
    fixedOverrides: recorded(fixedOverrides),
    relaxed: recorded(relaxedGuarantees),
  };
}

/**
 * Says what is wrong with a shader: it is valid if no diagnostic is an error. It never throws at bad input.
 * With `entryPoint`, it also reports what creating a pipeline would. For SPIR-V, it says whether that can become WGSL.
 */
export function check(shader: Shader, options: CheckOptions = {}): Diagnostic[] {
  requireGuarantees(options);
  try {
    if (typeof shader !== "string") return toWgsl(shader, options).diagnostics;
    const { entryPoint, constants, target } = options;
    return wgslToTree.run(shader, {
      entryPoint,
      constants: constants ?? (entryPoint === undefined ? undefined : {}),
      target,
    }).diagnostics;
  } catch (error) {
    if (error instanceof CompileError) return [...error.diagnostics];
    throw error;
  }
}
