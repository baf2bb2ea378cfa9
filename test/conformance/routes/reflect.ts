import { LANGUAGE_FEATURES } from "@nanoshade/ir";
import type { EntryPointInfo, Reflection } from "nanoshade";
import type { Program } from "../../support/corpus.ts";
import { Failure, type Route } from "../suite.ts";

const WITHOUT_TIER_1 = { languageFeatures: LANGUAGE_FEATURES.filter((name) => name !== "texture_formats_tier1") };

function createPipelineParts(
  device: GPUDevice,
  source: string,
  entry: EntryPointInfo,
  { overrides }: Reflection,
): void {
  const bindGroupLayouts = entry.bindGroups.map((entries) => device.createBindGroupLayout({ entries }));
  const layout = device.createPipelineLayout({ bindGroupLayouts, immediateSize: entry.immediateSize });
  if (entry.stage !== "compute") return;
  const constants = Object.fromEntries(overrides.filter(({ required }) => required).map(({ key }) => [key, 1]));
  const module = device.createShaderModule({ code: source });
  device.createComputePipeline({ layout, compute: { module, entryPoint: entry.name, constants } });
}

/** Dawn accepts each entry point's layouts and, for a compute shader, makes a pipeline with them. */
export const layoutsSuitDawn: Route<Program<string>> = async ({ source }, tools) => {
  const reflection = (await tools.library()).reflect(source);
  const lavapipe = await tools.dawnOnLavapipe();
  // No layout could give lavapipe a feature that it lacks. Dawn's null backend has it, and makes the same checks.
  const needsTier1 = (await tools.library())
    .check(source, { target: WITHOUT_TIER_1 })
    .some(({ code }) => code === "feature");
  const { device } =
    needsTier1 && !lavapipe.device.features.has("texture-formats-tier1") ? await tools.dawnValidator() : lavapipe;
  for (const entry of reflection.entryPoints) {
    device.pushErrorScope("validation");
    createPipelineParts(device, source, entry, reflection);
    const error = await device.popErrorScope();
    if (error) throw new Failure(`Dawn: ${error.message.split("\n")[0]}`, `${entry.name}: ${error.message}`);
  }
};
