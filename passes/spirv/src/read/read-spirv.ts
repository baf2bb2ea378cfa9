import { definePass, type Graph, graphLanguage } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { decode, spirvLanguage } from "@nanoshade/spirv-format";
import { NEVER_IN_SPIRV, READ_FROM_SPIRV } from "../facts/facts.ts";
import { ModuleReader } from "./module.ts";
import type { ReadOptions } from "./options.ts";

/**
 * Reads a SPIR-V module, with or without merge instructions. It checks all that it relies on, and refuses by name what
 * the IR cannot hold. Values that are used once are nested in their users.
 *
 * Before: `%1 = OpLoad %float %x / %2 = OpFMul %float %1 %float_2 / OpStore %y %2`
 * After:  `y = x * 2.0`
 */
export const readSpirv = definePass({
  name: "read-spirv",
  summary: "Reads a SPIR-V module",
  from: spirvLanguage,
  to: graphLanguage,
  // What the IR cannot hold, and the layouts that cannot be mended, are those that WGSL cannot express.
  target: "WGSL",
  removes: NEVER_IN_SPIRV,
  introduces: READ_FROM_SPIRV,
  run(input: Uint32Array, context: Context<ReadOptions>): Graph {
    const { words, bound } = decode(input);
    return new ModuleReader(words, bound, context).read();
  },
});
