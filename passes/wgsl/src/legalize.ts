import { inferAtomics, retryAtomics } from "@nanoshade/atomics";
import {
  bindPushConstants,
  checkSharedResources,
  narrowAliasedBuffers,
  narrowVertexBuffers,
  separateBindings,
} from "@nanoshade/bindings";
import { mendLayouts } from "@nanoshade/layout";
import { keepOnlyStage, nameEntryPoints } from "@nanoshade/link";
import {
  deferNonFiniteInitializers,
  mergeOverrideIds,
  recoverOverrideDefaults,
  separateOverrideIds,
} from "@nanoshade/overrides";
import { pipeline } from "@nanoshade/pipeline";
import { mergeAliasedArguments, specializePointerParameters } from "@nanoshade/pointers";
import {
  checkStageInterface,
  dropPointSize,
  flattenIoComposites,
  flipY,
  matchStageInterface,
  packIoComponents,
  raiseEntryPointIo,
  retypeBuiltins,
  splitIoBlocks,
  zeroDrawBases,
} from "@nanoshade/stage-io";
import { checkBarriers } from "./barriers/check-barriers.ts";
import { proveBarriers } from "./barriers/prove-barriers.ts";
import { recoverUniformLoads } from "./barriers/recover-uniform-loads.ts";
import { checkMemoryOrder } from "./guarantees/check-memory-order.ts";
import { checkSamplePosition } from "./guarantees/check-sample-position.ts";
import { checkSharing } from "./guarantees/check-sharing.ts";
import { joinBarriers } from "./guarantees/join-barriers.ts";
import { lowerBarriers } from "./guarantees/lower-barriers.ts";
import { relaxExecutionModes } from "./guarantees/relax-execution-modes.ts";
import { relaxFloatControls } from "./guarantees/relax-float-controls.ts";
import { relaxInvariance } from "./guarantees/relax-invariance.ts";
import { checkLimits } from "./rules/check-limits.ts";
import { checkStages } from "./rules/check-stages.ts";
import { deferEarlyFailures } from "./rules/defer-early-failures.ts";
import { emulateBuiltins } from "./rules/emulate-builtins.ts";
import { nameResultTypes } from "./rules/name-result-types.ts";
import { relaxUniformity } from "./rules/relax-uniformity.ts";

/** A Tree from another language to one that has only what WGSL can say, and means the same. */
export const legalizeForWgsl = pipeline(
  specializePointerParameters,
  relaxFloatControls,
  checkSharing,
  joinBarriers,
  checkMemoryOrder,
  lowerBarriers,
  retryAtomics,
  inferAtomics,
  recoverUniformLoads,
  mendLayouts,
  narrowVertexBuffers,
  narrowAliasedBuffers,
  separateBindings,
  bindPushConstants,
  recoverOverrideDefaults,
  mergeOverrideIds,
  separateOverrideIds,
  splitIoBlocks,
  relaxExecutionModes,
  relaxInvariance,
  checkSamplePosition,
  deferNonFiniteInitializers,
  dropPointSize,
  zeroDrawBases,
  retypeBuiltins,
  flattenIoComposites,
  packIoComponents,
  flipY,
  raiseEntryPointIo,
  mergeAliasedArguments,
  emulateBuiltins,
  nameResultTypes,
  proveBarriers,
  deferEarlyFailures,
  relaxUniformity,
);

/** That, and a refusal of what is left that a browser would not accept. */
export const legalizeAndCheck = pipeline(legalizeForWgsl, checkStages, checkLimits, checkBarriers);

/** The same for stages that have been merged, which must also make a pipeline together. */
export const legalizeLinked = legalizeAndCheck
  .insertAfter(splitIoBlocks, checkStageInterface)
  .insertBefore(separateBindings, checkSharedResources)
  .insertAfter(packIoComponents, matchStageInterface)
  .insertBefore(raiseEntryPointIo, pipeline(keepOnlyStage, nameEntryPoints));
