import { SPIRV_VERSIONS, type SpirvOptions } from "@nanoshade/emit-spirv";
import { type Renaming, renamings } from "@nanoshade/emit-wgsl";
import { type SpecializationConstant, specializationConstants } from "@nanoshade/lower";
import { CompileError, type Diagnostic, locateProblem, NO_SPAN } from "@nanoshade/pipeline";
import type { Specialization } from "@nanoshade/specialize";
import { wgslToSpirv, wgslToTree, wgslToWgsl } from "./pipelines.ts";

/** WGSL text, or a SPIR-V binary. */
export type Shader = string | Uint32Array | Uint8Array;

export interface ToSpirv extends Specialization, SpirvOptions {
  readonly to: "spirv";
}

export interface ToWgsl extends Specialization {
  readonly to: "wgsl";
}

export interface SpirvResult {
  readonly output: Uint32Array;
  /** Warnings and information. */
  readonly diagnostics: Diagnostic[];
  /** The overrides that were left open, each with the id to set it by. */
  readonly overrides: SpecializationConstant[];
}

export interface WgslResult {
  readonly output: string;
  /** Warnings and information. */
  readonly diagnostics: Diagnostic[];
  /** The entry points and overrides that could not keep their names. */
  readonly renamed: Renaming[];
}

function wgslOf(shader: Shader): string {
  if (typeof shader === "string") return shader;
  if (!ArrayBuffer.isView(shader)) throw new TypeError(`a shader must be a string of WGSL, not ${typeof shader}`);
  const message = "only WGSL can be read, and it must be given as a string";
  throw new CompileError([locateProblem({ severity: "error", code: "input", message, span: NO_SPAN }, undefined)]);
}

/**
 * Translates a shader, with every check that WGSL asks for. Throws `CompileError` if it is not valid.
 * Without `entryPoint`, every entry point is kept. Without `constants`, overrides can still be set afterwards.
 */
export function compile(shader: Shader, options: ToSpirv): SpirvResult;
export function compile(shader: Shader, options: ToWgsl): WgslResult;
export function compile(shader: Shader, options: ToSpirv | ToWgsl): SpirvResult | WgslResult;
export function compile(shader: Shader, options: ToSpirv | ToWgsl): SpirvResult | WgslResult {
  if (options?.to === "wgsl") {
    const { output, diagnostics, recorded } = wgslToWgsl.run(wgslOf(shader), options);
    return { output, diagnostics, renamed: recorded(renamings) };
  }
  if (options?.to !== "spirv") throw new TypeError(`compile needs the option 'to', which is "spirv" or "wgsl"`);
  if (options.spirvVersion !== undefined && !SPIRV_VERSIONS.includes(options.spirvVersion)) {
    throw new TypeError(`'spirvVersion' must be one of "${SPIRV_VERSIONS.join('", "')}"`);
  }
  const { output, diagnostics, recorded } = wgslToSpirv.run(wgslOf(shader), options);
  return { output, diagnostics, overrides: recorded(specializationConstants) };
}

/**
 * Says what is wrong with a shader: it is valid if no diagnostic is an error. It never throws at bad input.
 * With `entryPoint`, it also reports what creating a pipeline would.
 */
export function check(shader: Shader, { entryPoint, constants }: Specialization = {}): Diagnostic[] {
  try {
    return wgslToTree.run(wgslOf(shader), {
      entryPoint,
      constants: constants ?? (entryPoint === undefined ? undefined : {}),
    }).diagnostics;
  } catch (error) {
    if (error instanceof CompileError) return [...error.diagnostics];
    throw error;
  }
}
