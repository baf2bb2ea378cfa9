export { emitSpirv } from "@nanoshade/emit-spirv";
export { dropUnreachable, emitMinifiedWgsl, emitWgsl } from "@nanoshade/emit-wgsl";
export * from "@nanoshade/guarantees";
export { hoistLocals } from "@nanoshade/hoist-locals";
export {
  bindPushConstants,
  checkLimits,
  checkSharedResources,
  checkStageInterface,
  checkStages,
  checkVulkanStages,
  deferEarlyFailures,
  deferNonFiniteInitializers,
  dropPointSize,
  emulateBuiltins,
  emulateStrayRoundings,
  flattenIoComposites,
  flipY,
  inferAtomics,
  type LegalizeOptions,
  matchStageInterface,
  mendInterpolation,
  mergeAliasedArguments,
  mergeOverrideIds,
  narrowAliasedBuffers,
  narrowVertexBuffers,
  packIoComponents,
  padArrayElements,
  placeMembers,
  raiseEntryPointIo,
  recoverOverrideDefaults,
  recoverUniformLoads,
  relaxUniformity,
  retryAtomics,
  retypeBuiltins,
  separateBindings,
  separateOverrideIds,
  splitIoBlocks,
  splitMisalignedVectors,
  splitStridedMatrices,
  transposeRowMajorMatrices,
  zeroDrawBases,
} from "@nanoshade/legalize";
export { linearize } from "@nanoshade/linearize";
export * from "@nanoshade/link";
export {
  assignSpecializationIds,
  expandBuiltins,
  guardBitRanges,
  guardBoundsOrder,
  guardConversions,
  guardDivision,
  guardIndices,
  guardShifts,
  guardTexels,
  initializeOnEntry,
  inlinePointerLets,
  lowerBufferViews,
  lowerEntryPointIo,
  lowerExternalTextures,
  specializePointerParameters,
  spillIndexedValues,
  splitBufferAccesses,
  zeroWorkgroupMemory,
} from "@nanoshade/lower";
export { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
export * from "@nanoshade/optimize";
export { parse } from "@nanoshade/parse";
export * from "@nanoshade/read-spirv";
export { selectEntryPoint, substituteOverrides } from "@nanoshade/specialize";
export * from "@nanoshade/structurize";
export { typecheck } from "@nanoshade/typecheck";
export { checkUniformity } from "@nanoshade/uniformity";
export { checkBarriers } from "./check-barriers.ts";
export { proveBarriers } from "./prove-barriers.ts";
export { readStages } from "./read-stages.ts";
