export { emitSpirv } from "./emit/emit-spirv.ts";
export { SPIRV_VERSIONS, type SpirvOptions } from "./emit/options.ts";
export { SPIRV_OWN_FACTS } from "./facts/facts.ts";
export { type SpirvLanguageOptions, spirv } from "./language.ts";
export { lowerForSpirv } from "./lower.ts";
export type { ReadOptions } from "./read/options.ts";
export { readSpirv } from "./read/read-spirv.ts";
export { readStages } from "./read/read-stages.ts";
export { summarize } from "./read/summary.ts";
export { type VulkanRequirements, vulkanRequirements } from "./requirements/vulkan.ts";
export type { SpirvResult } from "./result.ts";
export {
  assignSpecializationIds,
  type SpecializationConstant,
  specializationConstants,
} from "./vulkan/assign-specialization-ids.ts";
export { checkFrozenConstants } from "./vulkan/check-frozen-constants.ts";
export { checkVulkanStages } from "./vulkan/check-vulkan-stages.ts";
export { emulateStrayRoundings } from "./vulkan/emulate-stray-roundings.ts";
export { expandBuiltins } from "./vulkan/expand-builtins.ts";
export { initializeOnEntry } from "./vulkan/initialize-on-entry.ts";
export { mendInterpolation } from "./vulkan/mend-interpolation.ts";
