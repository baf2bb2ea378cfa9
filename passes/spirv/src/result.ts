import { type FixedOverride, fixedOverrides, mapStages, type RelaxedGuarantee, relaxedGuarantees } from "@nanoshade/ir";
import type { RunResult } from "@nanoshade/pipeline";
import { type Circumstances, type CompileResult, namesByStage, withLazy } from "@nanoshade/routes";
import { type VulkanRequirements, vulkanRequirements } from "./requirements/vulkan.ts";
import { type SpecializationConstant, specializationConstants } from "./vulkan/assign-specialization-ids.ts";

/** What `compile` gives for `to: "spirv"`. */
export interface SpirvResult extends CompileResult<Uint32Array> {
  /** The overrides that were left open, each with the id to set it by. */
  readonly overrides: SpecializationConstant[];
  /** For SPIR-V input: the specialization constants that can no longer be set. */
  readonly fixedOverrides: FixedOverride[];
  /** The guarantees that `relax` gave up. */
  readonly relaxed: RelaxedGuarantee[];
  /** What the output needs of a Vulkan device. */
  readonly requires: VulkanRequirements;
}

export function spirvResult(run: RunResult<Uint32Array>, { options, isLinked }: Circumstances<unknown>): SpirvResult {
  const { output, diagnostics, recorded } = run;
  const result = {
    output,
    diagnostics,
    overrides: recorded(specializationConstants),
    fixedOverrides: recorded(fixedOverrides),
    relaxed: recorded(relaxedGuarantees),
    ...(isLinked && { entryPoints: mapStages(namesByStage(run, options), ([name]) => name) }),
  };
  // The caller may change the words, or transfer them to a worker, before asking.
  const words = output.slice();
  return withLazy(result, "requires", () => vulkanRequirements(words));
}
