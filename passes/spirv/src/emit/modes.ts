/** The execution modes that were read from SPIR-V. */

import { type EntryPointMode, type ExecutionModeName, f16, f32 } from "@nanoshade/ir";
import { Capability, Op, valueNamed } from "@nanoshade/spirv-format";
import type { VariableEmitter } from "./variables.ts";

const FLOAT_CONTROLS = "SPV_KHR_float_controls";

/** The extension that a mode comes from, and the capability that it needs. */
const NEEDS: { readonly [Name in ExecutionModeName]?: readonly [string, number?] } = {
  DenormPreserve: [FLOAT_CONTROLS, Capability.DenormPreserve],
  DenormFlushToZero: [FLOAT_CONTROLS, Capability.DenormFlushToZero],
  SignedZeroInfNanPreserve: [FLOAT_CONTROLS, Capability.SignedZeroInfNanPreserve],
  RoundingModeRTE: [FLOAT_CONTROLS, Capability.RoundingModeRTE],
  RoundingModeRTZ: [FLOAT_CONTROLS, Capability.RoundingModeRTZ],
  FPFastMathDefault: ["SPV_KHR_float_controls2", Capability.FloatControls2],
  SubgroupUniformControlFlowKHR: ["SPV_KHR_subgroup_uniform_control_flow"],
  MaximallyReconvergesKHR: ["SPV_KHR_maximal_reconvergence"],
  QuadDerivativesKHR: ["SPV_KHR_quad_control", Capability.QuadControlKHR],
  RequireFullQuadsKHR: ["SPV_KHR_quad_control", Capability.QuadControlKHR],
  PostDepthCoverage: ["SPV_KHR_post_depth_coverage", Capability.SampleMaskPostDepthCoverage],
};

/** `minor` is the 3 of SPIR-V 1.3. */
export function emitMode(module: VariableEmitter, entryPoint: number, mode: EntryPointMode, minor: number): void {
  const { writer } = module;
  const { name, width, fastMath } = mode;
  const [extension, capability] = NEEDS[name] ?? [];
  if (extension && (extension !== FLOAT_CONTROLS || minor < 4)) writer.useExtension(extension);
  if (capability !== undefined) writer.require(capability);
  const operands = [entryPoint, valueNamed("ExecutionMode", name) as number];
  if (fastMath !== undefined) operands.push(module.type(width === 16 ? f16 : f32), module.u32(fastMath));
  else if (width !== undefined) operands.push(width);
  writer.add(writer.executionModes, fastMath === undefined ? Op.ExecutionMode : Op.ExecutionModeId, operands);
}
