export { emitSpirv } from "@nanoshade/emit-spirv";
export { emitWgsl } from "@nanoshade/emit-wgsl";
export { hoistLocals } from "@nanoshade/hoist-locals";
export { linearize } from "@nanoshade/linearize";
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
  lowerEntryPointIo,
  lowerExternalTextures,
  specializePointerParameters,
  spillIndexedValues,
  splitBufferAccesses,
  zeroWorkgroupMemory,
} from "@nanoshade/lower";
export { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
export { parse } from "@nanoshade/parse";
export { selectEntryPoint, substituteOverrides } from "@nanoshade/specialize";
export { typecheck } from "@nanoshade/typecheck";
export { checkUniformity } from "@nanoshade/uniformity";
