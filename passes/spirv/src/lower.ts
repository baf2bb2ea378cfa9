import { lowerExternalTextures } from "@nanoshade/bindings";
import {
  guardBitRanges,
  guardBoundsOrder,
  guardConversions,
  guardDivision,
  guardIndices,
  guardShifts,
  guardTexels,
  zeroWorkgroupMemory,
} from "@nanoshade/guards";
import { hoistLocals } from "@nanoshade/hoist-locals";
import { lowerBufferViews, splitBufferAccesses } from "@nanoshade/layout";
import { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
import { pipeline } from "@nanoshade/pipeline";
import { inlinePointerLets, specializePointerParameters, spillIndexedValues } from "@nanoshade/pointers";
import { lowerEntryPointIo } from "@nanoshade/stage-io";
import { assignSpecializationIds } from "./vulkan/assign-specialization-ids.ts";
import { expandBuiltins } from "./vulkan/expand-builtins.ts";
import { initializeOnEntry } from "./vulkan/initialize-on-entry.ts";

/** Tree to a Tree that has only what SPIR-V can say, and still means what the WGSL did. */
export const lowerForSpirv = pipeline(
  lowerExternalTextures,
  inlinePointerLets,
  specializePointerParameters,
  lowerBufferViews,
  zeroWorkgroupMemory,
  lowerEntryPointIo,
  assignSpecializationIds,
  initializeOnEntry,
  lowerShortCircuit,
  guardDivision,
  guardShifts,
  guardConversions,
  guardBitRanges,
  guardBoundsOrder,
  guardTexels,
  expandBuiltins,
  spillIndexedValues,
  guardIndices,
  splitBufferAccesses,
  hoistLocals,
);
