import { pipeline } from "@nanoshade/pipeline";
import * as passes from "./passes.ts";
import { lowerForSpirv } from "./pipelines.ts";

/** Any jumps to ifs, loops and switches. */
const structure = pipeline(passes.eliminatePhis, passes.makeReducible, passes.structurize, passes.eliminateLabels);

/** Graph to a Tree that reads as a person would write it. */
export const graphToTree = pipeline(
  passes.unwindKills,
  structure,
  passes.nestExpressions,
  passes.recoverLoops,
  passes.placeLocals,
);

/** Declares every buffer with WGSL's layout, over the same bytes. */
const mendLayouts = pipeline(
  passes.transposeRowMajorMatrices,
  passes.splitStridedMatrices,
  passes.splitMisalignedVectors,
  passes.padArrayElements,
  passes.placeMembers,
);

/** A Tree that was read from SPIR-V to one that has only what WGSL can say, and still means what the SPIR-V did. */
export const legalizeForWgsl = pipeline(
  passes.specializePointerParameters,
  passes.relaxFloatControls,
  passes.checkSharing,
  passes.joinBarriers,
  passes.checkMemoryOrder,
  passes.lowerBarriers,
  passes.retryAtomics,
  passes.inferAtomics,
  passes.recoverUniformLoads,
  mendLayouts,
  passes.narrowVertexBuffers,
  passes.narrowAliasedBuffers,
  passes.separateBindings,
  passes.bindPushConstants,
  passes.recoverOverrideDefaults,
  passes.mergeOverrideIds,
  passes.separateOverrideIds,
  passes.splitIoBlocks,
  passes.relaxExecutionModes,
  passes.relaxInvariance,
  passes.checkSamplePosition,
  passes.deferNonFiniteInitializers,
  passes.dropPointSize,
  passes.zeroDrawBases,
  passes.retypeBuiltins,
  passes.flattenIoComposites,
  passes.packIoComponents,
  passes.flipY,
  passes.raiseEntryPointIo,
  passes.mergeAliasedArguments,
  passes.emulateBuiltins,
  passes.proveBarriers,
  passes.deferEarlyFailures,
  passes.relaxUniformity,
);

/** A SPIR-V binary to a checked Tree that WGSL can express, specialized if `entryPoint` or `constants` is given. */
export const spirvToTree = pipeline(
  passes.readSpirv,
  graphToTree,
  passes.selectEntryPoint,
  legalizeForWgsl,
  passes.checkStages,
  passes.checkLimits,
  passes.checkBarriers,
);

/** What `compile` runs for SPIR-V and `to: "wgsl"`. */
export const spirvToWgsl = pipeline(spirvToTree, passes.emitWgsl);

/** What `compile` runs for SPIR-V and `to: "spirv"`. Bindings, push constants and locations stay as they are. */
export const spirvToSpirv = pipeline(
  passes.readSpirv,
  passes.keepKills,
  structure,
  passes.selectEntryPoint,
  passes.checkFrozenConstants,
  passes.specializePointerParameters,
  mendLayouts,
  passes.splitIoBlocks,
  passes.mendInterpolation,
  passes.checkVulkanStages,
  passes.deferNonFiniteInitializers,
  passes.flipY,
  passes.emulateStrayRoundings,
  lowerForSpirv,
  passes.linearize,
  passes.emitSpirv,
);
