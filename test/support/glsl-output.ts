/** For `checkPass` on the whole way from WGSL to Vulkan's GLSL. */
import type { BindingSlot, Program, Stage } from "@nanoshade/ir";
import { pipelineFor } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import type { CheckOptions, Departures } from "nanoshade/testing";
import { wgsl } from "nanoshade/wgsl";

const stageOf = (text: string): Stage =>
  text.includes("(local_size_x = ") ? "compute" : text.includes(" gl_PointSize = ") ? "vertex" : "fragment";

/** The route, with its output read by `read`. */
export const toVulkanGlsl = (read: (text: string, stage: Stage) => Program | Uint32Array) =>
  pipelineFor({ from: wgsl, to: { ...glsl, runnable: (text: string) => read(text, stageOf(text)) } });

const SPARE_BYTES = 15;

/** A uniform block is a whole number of rows, and so may be longer than its source. */
export function inWholeRows<Output>(isUniform: (slot: BindingSlot, output: Output) => boolean): Departures {
  const resized = <Item extends BindingSlot>(item: Item, output: unknown, change: number): Item => {
    if (!("data" in item) || !isUniform(item, output as Output)) return item;
    const bytes = item.data as Uint8Array;
    return { ...item, data: Uint8Array.from({ length: bytes.length + change }, (_, i) => bytes[i]) };
  };
  return {
    inputs: (job, { output }) => ({
      ...job,
      bindings: job.bindings?.map((each) => resized(each, output, SPARE_BYTES)),
    }),
    outputs: (outcome, { output }) => ({
      ...outcome,
      buffers: outcome.buffers.map((each) => resized(each, output, -SPARE_BYTES)),
    }),
  };
}

/** A module of several entry points is refused as a whole, and is then tried with each. */
export const ONE_ENTRY_POINT: CheckOptions<string, string, object> = {
  standard: "wgsl",
  mayRefuse: true,
  effort: 0,
  options: ({ entryPoint, constants }) => ({ entryPoint, constants, glslVersion: "450" }),
  departs: inWholeRows(({ group, binding }, text: string) =>
    text.includes(`(std140, set = ${group}, binding = ${binding})`),
  ),
};
