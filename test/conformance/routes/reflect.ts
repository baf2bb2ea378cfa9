import { LANGUAGE_FEATURES } from "@nanoshade/wgsl";
import type { EntryPointInfo, Reflection } from "nanoshade";
import { pipelineLayout, vertexBufferLayouts } from "nanoshade/host";
import type { Program } from "../../support/corpus.ts";
import { inconclusive } from "../inconclusive.ts";
import { Failure, type Route } from "../suite.ts";

const WITHOUT_TIER_1 = { languageFeatures: LANGUAGE_FEATURES.filter((name) => name !== "texture_formats_tier1") };

function createPipelineParts(
  device: GPUDevice,
  source: string,
  entry: EntryPointInfo,
  { overrides, entryPoints }: Reflection,
): void {
  const partner = entryPoints.find(({ stage }) => entry.stage === "vertex" && stage === "fragment");
  const { bindGroups, immediateSize } = pipelineLayout(partner ? [entry, partner] : [entry]);
  const bindGroupLayouts = bindGroups.map((entries) => device.createBindGroupLayout({ entries }));
  const layout = device.createPipelineLayout({ bindGroupLayouts, immediateSize });
  if (entry.stage === "fragment") return;
  const constants = Object.fromEntries(overrides.filter(({ required }) => required).map(({ key }) => [key, 1]));
  const module = device.createShaderModule({ code: source });
  const stage = { module, entryPoint: entry.name, constants };
  if (entry.stage === "compute") device.createComputePipeline({ layout, compute: stage });
  else {
    const depthStencil = { format: "depth24plus", depthWriteEnabled: true, depthCompare: "less" } as const;
    device.createRenderPipeline({ layout, vertex: { ...stage, buffers: vertexBufferLayouts([entry]) }, depthStencil });
  }
}

async function expectAccepted(device: GPUDevice, { name }: EntryPointInfo, calls: () => void): Promise<void> {
  device.pushErrorScope("validation");
  calls();
  const error = await device.popErrorScope();
  if (error) throw new Failure(`Dawn: ${error.message.split("\n")[0]}`, `${name}: ${error.message}`);
}

const withCoreFormats = (source: string): string =>
  source.replace(/(?<=texture_storage_\w+<\s*)\w+/g, (format) => `r32${/[us]int$/.exec(format) ?? "float"}`);

/** Dawn accepts each entry point's layouts and, for a compute or a vertex shader, makes a pipeline with them. */
export const layoutsSuitDawn: Route<Program<string>> = async ({ source: original }, tools) => {
  const { check, reflect } = await tools.library();
  const { device } = await tools.dawnOnLavapipe();
  const needsTier1 = check(original, { target: WITHOUT_TIER_1 }).some(({ code }) => code === "feature");
  // No layout could give lavapipe a format that it lacks, so it gets others. Dawn's null backend has them all, but has
  // lower limits, so it sees the true entries one at a time.
  const lacksFormats = needsTier1 && !device.features.has("texture-formats-tier1");
  const source = lacksFormats ? withCoreFormats(original) : original;
  const reflection = reflect(source);
  for (const entry of reflection.entryPoints) {
    await expectAccepted(device, entry, () => createPipelineParts(device, source, entry, reflection));
  }
  if (!lacksFormats) return;
  const validator = (await tools.dawnValidator()).device;
  for (const entry of reflect(original).entryPoints) {
    await expectAccepted(validator, entry, () => {
      for (const each of entry.bindGroups.flat()) validator.createBindGroupLayout({ entries: [each] });
    });
  }
  throw inconclusive("lavapipe lacks a storage format, so Dawn did not see the true layouts whole");
};
