import {
  type FixedOverride,
  fixedOverrides,
  type MovedBinding,
  movedBindings,
  type OfferedOverride,
  offeredOverrides,
  type RelaxedGuarantee,
  relaxedGuarantees,
  type TargetOption,
} from "@nanoshade/ir";
import { CompileError, type Diagnostic, type RunResult } from "@nanoshade/pipeline";
import type { VulkanRequirements } from "@nanoshade/spirv";
import { type SpecializationConstant, specializationConstants } from "@nanoshade/spirv";
import type { WebGpuRequirements } from "@nanoshade/wgsl";
import { type Renaming, renamings } from "@nanoshade/wgsl";
import { type LinkResult, linkedSpirv, linkedWgsl } from "./compile-linked.ts";
import {
  type CheckOptions,
  isStages,
  requireInput,
  requireOptions,
  type Shader,
  type Stages,
  type ToSpirv,
  type ToWgsl,
} from "./compile-options.ts";
import { routesToSpirv, routesToWgsl, take } from "./compile-routes.ts";
import { wgslToTree } from "./pipelines.ts";
import { withVulkanRequirements, withWebGpuRequirements } from "./requirements/requirements.ts";

export { requireShader, type Shader } from "./compile-options.ts";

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
  /** What the output needs of a Vulkan device. */
  readonly requires: VulkanRequirements;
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
  /** What the output needs of a WebGPU device and of its browser. */
  readonly requires: WebGpuRequirements;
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

function toWgsl(input: Shader | Stages, options: Omit<ToWgsl, "to">): WgslResult {
  const run = take(routesToWgsl(options), input, options);
  if (options.target && typeof input !== "string") requireSupported(run, options);
  const { output, diagnostics, recorded } = run;
  const result = {
    output,
    diagnostics,
    renamed: recorded(renamings),
    bindings: recorded(movedBindings),
    overrides: recorded(offeredOverrides),
    fixedOverrides: recorded(fixedOverrides),
    relaxed: recorded(relaxedGuarantees),
  };
  return withWebGpuRequirements(isStages(input) ? { ...result, ...linkedWgsl(run, result, options) } : result);
}

function toSpirv(input: Shader | Stages, options: ToSpirv): SpirvResult {
  const run = take(routesToSpirv(options), input, options);
  const { output, diagnostics, recorded } = run;
  const result = {
    output,
    diagnostics,
    overrides: recorded(specializationConstants),
    fixedOverrides: recorded(fixedOverrides),
    relaxed: recorded(relaxedGuarantees),
  };
  return withVulkanRequirements(isStages(input) ? { ...result, ...linkedSpirv(run, options) } : result);
}

/**
 * Translates a shader, with every check that WGSL asks for. Throws `CompileError` if it is not valid, or uses what the
 * other language cannot express. Without `entryPoint`, every entry point is kept. Without `constants`, overrides can
 * still be set afterwards. Stages that are given together are linked, and become one module.
 */
export function compile(shader: Shader, options: ToSpirv): SpirvResult;
export function compile(shader: Shader, options: ToWgsl): WgslResult;
export function compile(stages: Stages, options: ToSpirv): SpirvResult & LinkResult;
export function compile(stages: Stages, options: ToWgsl): WgslResult & LinkResult;
export function compile(input: Shader | Stages, options: ToSpirv): SpirvResult;
export function compile(input: Shader | Stages, options: ToWgsl): WgslResult;
export function compile(input: Shader | Stages, options: ToSpirv | ToWgsl): SpirvResult | WgslResult;
export function compile(input: Shader | Stages, options: ToSpirv | ToWgsl): SpirvResult | WgslResult {
  if (options?.to !== "spirv" && options?.to !== "wgsl")
    throw new TypeError(`compile needs the option 'to', which is "spirv" or "wgsl"`);
  requireOptions(options, "compile");
  requireInput(input, options);
  return options.to === "wgsl" ? toWgsl(input, options) : toSpirv(input, options);
}

/**
 * Says what is wrong with a shader: it is valid if no diagnostic is an error. It never throws at a bad shader.
 * With `entryPoint`, it also reports what creating a pipeline would. For SPIR-V, it says whether that can become WGSL,
 * and for stages, whether they can also be linked.
 */
export function check(input: Shader | Stages, options: CheckOptions = {}): Diagnostic[] {
  requireOptions(options, "check");
  requireInput(input, options);
  try {
    if (typeof input !== "string") return toWgsl(input, options).diagnostics;
    const { entryPoint, constants, target } = options;
    return wgslToTree.run(input, {
      entryPoint,
      constants: constants ?? (entryPoint === undefined ? undefined : {}),
      target,
    }).diagnostics;
  } catch (error) {
    if (error instanceof CompileError) return [...error.diagnostics];
    throw error;
  }
}
