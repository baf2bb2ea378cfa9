export {
  assignSpecializationIds,
  type SpecializationConstant,
  specializationConstants,
} from "./assign-specialization-ids.ts";
export { expandBuiltins } from "./expand-builtins.ts";
export { guardBitRanges } from "./guard-bit-ranges.ts";
export { guardBoundsOrder } from "./guard-bounds-order.ts";
export { guardConversions } from "./guard-conversions.ts";
export { guardDivision } from "./guard-division.ts";
export { guardIndices } from "./guard-indices.ts";
export { guardShifts } from "./guard-shifts.ts";
export { guardTexels } from "./guard-texels.ts";
export { initializeOnEntry } from "./initialize-on-entry.ts";
export { inlinePointerLets } from "./inline-pointer-lets.ts";
export { lowerBufferViews } from "./lower-buffer-views.ts";
export { lowerEntryPointIo } from "./lower-entry-point-io.ts";
export { lowerExternalTextures } from "./lower-external-textures.ts";
export { specializePointerParameters } from "./specialize-pointer-parameters.ts";
export { spillIndexedValues } from "./spill-indexed-values.ts";
export { splitBufferAccesses } from "./split-buffer-accesses.ts";
export { zeroWorkgroupMemory } from "./zero-workgroup-memory.ts";
