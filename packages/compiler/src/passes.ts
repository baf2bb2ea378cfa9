export { inferAtomics, retryAtomics } from "@nanoshade/atomics";
export {
  bindPushConstants,
  checkSharedResources,
  lowerExternalTextures,
  narrowAliasedBuffers,
  narrowVertexBuffers,
  remapBindings,
  separateBindings,
} from "@nanoshade/bindings";
export {
  guardBitRanges,
  guardBoundsOrder,
  guardConversions,
  guardDivision,
  guardIndices,
  guardShifts,
  guardTexels,
  zeroWorkgroupMemory,
} from "@nanoshade/guards";
export { hoistLocals } from "@nanoshade/hoist-locals";
export {
  lowerBufferViews,
  padArrayElements,
  placeMembers,
  splitBufferAccesses,
  splitMisalignedVectors,
  splitStridedMatrices,
  transposeRowMajorMatrices,
} from "@nanoshade/layout";
export { linearize } from "@nanoshade/linearize";
export * from "@nanoshade/link";
export { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
export * from "@nanoshade/optimize";
export {
  deferNonFiniteInitializers,
  mergeOverrideIds,
  recoverOverrideDefaults,
  selectEntryPoint,
  separateOverrideIds,
  substituteOverrides,
} from "@nanoshade/overrides";
export {
  inlinePointerLets,
  mergeAliasedArguments,
  specializePointerParameters,
  spillIndexedValues,
} from "@nanoshade/pointers";
export {
  assignSpecializationIds,
  checkFrozenConstants,
  checkVulkanStages,
  emitSpirv,
  emulateStrayRoundings,
  expandBuiltins,
  initializeOnEntry,
  mendInterpolation,
  readSpirv,
  readStages,
} from "@nanoshade/spirv";
export {
  checkStageInterface,
  dropPointSize,
  flattenIoComposites,
  flipY,
  lowerEntryPointIo,
  matchStageInterface,
  packIoComponents,
  raiseEntryPointIo,
  retypeBuiltins,
  splitIoBlocks,
  zeroDrawBases,
} from "@nanoshade/stage-io";
export {
  eliminateLabels,
  eliminatePhis,
  keepKills,
  makeReducible,
  nestExpressions,
  placeLocals,
  recoverLoops,
  structurize,
  unwindKills,
} from "@nanoshade/structurize";
export {
  checkBarriers,
  checkLimits,
  checkMemoryOrder,
  checkSamplePosition,
  checkSharing,
  checkStages,
  checkUniformity,
  deferEarlyFailures,
  dropUnreachable,
  emitMinifiedWgsl,
  emitWgsl,
  emulateBuiltins,
  joinBarriers,
  lowerBarriers,
  nameResultTypes,
  nestAfterExits,
  parse,
  pinUniformVariables,
  proveBarriers,
  recoverUniformLoads,
  rejoinBeforeContinuing,
  relaxExecutionModes,
  relaxFloatControls,
  relaxInvariance,
  relaxUniformity,
  typecheck,
  waiveUniformity,
} from "@nanoshade/wgsl";
