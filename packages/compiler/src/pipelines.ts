import { pipeline } from "@nanoshade/pipeline";
import * as passes from "./passes.ts";

/** WGSL text to a checked Tree, specialized if `entryPoint` or `constants` is given. */
export const wgslToTree = pipeline(
  passes.parse,
  passes.typecheck,
  passes.checkUniformity,
  passes.selectEntryPoint,
  passes.substituteOverrides,
);

/** Tree to a Tree that has only what SPIR-V can say, and still means what the WGSL did. */
export const lowerForSpirv = pipeline(
  passes.lowerExternalTextures,
  passes.inlinePointerLets,
  passes.specializePointerParameters,
  passes.lowerBufferViews,
  passes.zeroWorkgroupMemory,
  passes.lowerEntryPointIo,
  passes.assignSpecializationIds,
  passes.initializeOnEntry,
  passes.lowerShortCircuit,
  passes.guardDivision,
  passes.guardShifts,
  passes.guardConversions,
  passes.guardBitRanges,
  passes.guardBoundsOrder,
  passes.guardTexels,
  passes.expandBuiltins,
  passes.spillIndexedValues,
  passes.guardIndices,
  passes.splitBufferAccesses,
  passes.hoistLocals,
);

/** What `compile` runs for `to: "spirv"`. */
export const wgslToSpirv = pipeline(wgslToTree, lowerForSpirv, passes.linearize, passes.emitSpirv);

/** What `compile` runs for `to: "wgsl"`. */
export const wgslToWgsl = pipeline(wgslToTree, passes.emitWgsl);
