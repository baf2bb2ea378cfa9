import { definePass, type Graph, graphLanguage } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { spirvLanguage } from "@nanoshade/spirv-format";
import { UNWRITABLE_AS_SPIRV } from "../facts/facts.ts";
import { ModuleEmitter } from "./module.ts";
import type { SpirvOptions } from "./options.ts";

/**
 * Writes a SPIR-V module for Vulkan. Earlier passes have removed all that SPIR-V cannot say, so this only chooses
 * instructions. Each type and constant is declared once, and only the capabilities that are used.
 *
 * Before: `let y = x * 2.0`
 * After:  `%y = OpFMul %float %x %float_2`
 */
export const emitSpirv = definePass({
  name: "emit-spirv",
  summary: "Writes a SPIR-V module for Vulkan",
  from: graphLanguage,
  to: spirvLanguage,
  requires: UNWRITABLE_AS_SPIRV,
  run(graph: Graph, context: Context<SpirvOptions>) {
    for (const { name, entryPoint } of graph.functions) {
      if (!entryPoint?.subgroupSize) continue;
      const message = `SPIR-V cannot hold '@subgroup_size': create the pipeline for '${name}' with that required subgroup size`;
      context.report({ severity: "warning", code: "subgroup-size", message, span: entryPoint.subgroupSize.span });
    }
    return new ModuleEmitter(graph, context.options).emit();
  },
});
