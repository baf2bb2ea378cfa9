/** The pipeline and the commands of a draw on Vulkan. */
import { CLEAR_COLOR, CLEAR_DEPTH, type DrawState, FORMATS, type Picture, pictureOf, targetsOf } from "./driver-job.ts";
import { type Handle, Structure } from "./vulkan-api.ts";
import { BindPoint } from "./vulkan-resources.ts";
import { COMPARISONS, type Image, ImageUsage, LAYOUT_GENERAL, type Submission } from "./vulkan-submission.ts";

const TRIANGLE_LIST = 3;
const LOAD_CLEAR = 1;
const RESOLVE_AVERAGE = 2;

const attachment = ({ view }: Image, clear: readonly number[]): object => ({
  sType: Structure.Attachment,
  view,
  layout: LAYOUT_GENERAL,
  load: LOAD_CLEAR,
  clear,
});

/** Gives a function that reads the picture once the submission has finished. Only the shader asks for a run per sample. */
export function recordDraw(
  submission: Submission,
  layout: Handle,
  stages: readonly object[],
  state: DrawState,
): () => Picture {
  const { vk, commands } = submission;
  const { side, samples } = state;
  const shapes = targetsOf(state);
  const area = { width: side, height: side };
  const pipeline = submission.pipeline("Graphics", {
    pNext: {
      sType: Structure.RenderingFormats,
      colorCount: 1,
      colorFormats: [FORMATS[shapes.color.format].vulkan],
      depthFormat: FORMATS[shapes.depth.format].vulkan,
    },
    stageCount: stages.length,
    stages,
    vertexInput: { sType: Structure.VertexInput },
    assembly: { sType: Structure.InputAssembly, topology: TRIANGLE_LIST },
    viewport: {
      sType: Structure.Viewport,
      count: 1,
      viewports: { ...area, maxDepth: 1 },
      scissorCount: 1,
      scissors: area,
    },
    rasterization: { sType: Structure.Rasterization, lineWidth: 1 },
    multisample: { sType: Structure.Multisample, samples },
    depth: { sType: Structure.DepthStencil, tests: 1, writes: 1, compare: COMPARISONS.indexOf(state.depthCompare) },
    blend: { sType: Structure.Blend, count: 1, targets: { writeMask: state.writesColor ? 0xf : 0 } },
    layout,
  });

  const color = submission.image(shapes.color, ImageUsage.color, { samples });
  const depth = submission.image(shapes.depth, ImageUsage.depth, { samples });
  const resolved = samples === 1 ? undefined : submission.image(shapes.color, ImageUsage.color);
  const resolve = resolved && {
    resolveMode: RESOLVE_AVERAGE,
    resolveView: resolved.view,
    resolveLayout: LAYOUT_GENERAL,
  };
  vk.CmdBeginRendering(commands, {
    sType: Structure.Rendering,
    ...area,
    layers: 1,
    colorCount: 1,
    colors: { ...attachment(color, CLEAR_COLOR), ...resolve },
    depth: attachment(depth, [CLEAR_DEPTH, 0, 0, 0]),
  });
  vk.CmdBindPipeline(commands, BindPoint.graphics, pipeline);
  vk.CmdDraw(commands, state.vertices, state.instances, state.firstVertex, state.firstInstance);
  vk.CmdEndRendering(commands);
  const colorCopy = submission.copyOut(resolved ?? color);
  const depthCopy = resolved ? undefined : submission.copyOut(depth);
  return () => pictureOf(state, colorCopy.slice(), depthCopy?.slice());
}
