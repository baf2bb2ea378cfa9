/**
 * Names for the routes between the languages that need no import. Those from WGSL are spelled out, which keeps
 * the passes that only porting needs out of a bundle that imports one.
 */

import { linearize } from "@nanoshade/linearize";
import { selectEntryPoint } from "@nanoshade/overrides";
import { pipeline } from "@nanoshade/pipeline";
import { graphToTree, optimize, pipelineFor } from "@nanoshade/routes";
import { emitSpirv, lowerForSpirv, readSpirv, spirv } from "@nanoshade/spirv";
import { emitWgsl, legalizeAndCheck, optimizeTree, wgsl, wgslToTree } from "@nanoshade/wgsl";

/** What `compile` runs from WGSL to SPIR-V. */
export const wgslToSpirv = /* @__PURE__ */ pipeline(wgslToTree, lowerForSpirv, linearize, emitSpirv);

/** The same, with `optimize`. */
export const wgslToSpirvOptimized = /* @__PURE__ */ pipeline(wgslToTree, lowerForSpirv, optimize, emitSpirv);

/** What `compile` runs from WGSL to WGSL. */
export const wgslToWgsl = /* @__PURE__ */ pipeline(wgslToTree, emitWgsl);

/** The same, with `optimize`. */
export const wgslToWgslOptimized = /* @__PURE__ */ pipeline(wgslToTree, optimizeTree, emitWgsl);

/** What `compile` runs from SPIR-V to WGSL. */
export const spirvToWgsl = /* @__PURE__ */ pipelineFor({ from: spirv, to: wgsl });

/** The same, with `optimize`. */
export const spirvToWgslOptimized = /* @__PURE__ */ pipelineFor({ from: spirv, to: wgsl, optimize: true });

/** What `compile` runs from SPIR-V to SPIR-V. */
export const spirvToSpirv = /* @__PURE__ */ pipelineFor({ from: spirv, to: spirv });

/** The same, with `optimize`. */
export const spirvToSpirvOptimized = /* @__PURE__ */ pipelineFor({ from: spirv, to: spirv, optimize: true });

/** A SPIR-V binary to a checked Tree that WGSL can express, specialized if `entryPoint` or `constants` is given. */
export const spirvToTree = /* @__PURE__ */ pipeline(readSpirv, graphToTree, selectEntryPoint, legalizeAndCheck);
