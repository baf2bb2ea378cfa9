import { TEXEL_FORMATS } from "@nanoshade/ir";
import { mendLayouts } from "@nanoshade/layout";
import { keepOnlyStage } from "@nanoshade/link";
import { deferNonFiniteInitializers } from "@nanoshade/overrides";
import { optionIs, pipeline } from "@nanoshade/pipeline";
import { specializePointerParameters } from "@nanoshade/pointers";
import { defineLanguage, structure } from "@nanoshade/routes";
import { spirvLanguage } from "@nanoshade/spirv-format";
import { checkStageInterface, flipY, type StageIoOptions, splitIoBlocks } from "@nanoshade/stage-io";
import { keepKills } from "@nanoshade/structurize";
import { emitSpirv } from "./emit/emit-spirv.ts";
import { SPIRV_VERSIONS, type SpirvOptions } from "./emit/options.ts";
import { lowerForSpirv } from "./lower.ts";
import type { ReadOptions } from "./read/options.ts";
import { readSpirv } from "./read/read-spirv.ts";
import { readStages } from "./read/read-stages.ts";
import { type SpirvResult, spirvResult } from "./result.ts";
import { checkFrozenConstants } from "./vulkan/check-frozen-constants.ts";
import { checkVulkanStages } from "./vulkan/check-vulkan-stages.ts";
import { emulateStrayRoundings } from "./vulkan/emulate-stray-roundings.ts";
import { mendInterpolation } from "./vulkan/mend-interpolation.ts";

/** The options that reading and writing SPIR-V add to those of every language. */
export interface SpirvLanguageOptions
  extends SpirvOptions,
    Pick<ReadOptions, "storageFormat">,
    Pick<StageIoOptions, "flipY"> {}

/** Bindings, push constants and locations stay as they are. */
const legalizeForVulkan = pipeline(
  checkFrozenConstants,
  specializePointerParameters,
  mendLayouts,
  splitIoBlocks,
  mendInterpolation,
  checkVulkanStages,
  deferNonFiniteInitializers,
  flipY,
  emulateStrayRoundings,
);

/** SPIR-V for Vulkan, to read and to write. The reader takes bytes as well as words, in either order. */
export const spirv = defineLanguage<Uint32Array, SpirvLanguageOptions, SpirvResult>({
  programs: spirvLanguage,
  extensions: [".spv"],
  frontEnd: {
    read: readSpirv,
    readStages,
    input: { description: "SPIR-V in a Uint32Array or a Uint8Array", fits: ArrayBuffer.isView },
    setsConstants: true,
  },
  backEnd: {
    fromGraph: pipeline(keepKills, structure),
    legalize: legalizeForVulkan,
    lower: lowerForSpirv,
    write: emitSpirv,
    // Vulkan needs nothing of linked stages changed.
    linked: { legalize: legalizeForVulkan.insertAfter(splitIoBlocks, pipeline(checkStageInterface, keepOnlyStage)) },
    result: spirvResult,
  },
  options: {
    spirvVersion: optionIs.oneOf(SPIRV_VERSIONS),
    debug: optionIs.flag,
    file: optionIs.text,
    storageFormat: optionIs.oneOf(TEXEL_FORMATS),
    flipY: optionIs.flag,
  },
  // The interpreter reads the words itself, so that it can disagree with the reader.
  runnable: (words) => words,
});
