/** The pipeline and the pass of a draw on Dawn. */
import { type DawnResources, TextureUsage, type Work } from "./dawn-resources.ts";
import { CLEAR_COLOR, CLEAR_DEPTH, DEFAULT_DRAW, type Draw, type Picture, pictureOf, targetsOf } from "./driver-job.ts";

export function prepareDraw(resources: DawnResources, job: Draw<GPUProgrammableStage>): Work<Picture> {
  const state = { ...DEFAULT_DRAW, ...job };
  const { vertex, fragment, samples, depthCompare } = state;
  const shapes = targetsOf(state);
  const pipeline = resources.device.createRenderPipeline({
    layout: "auto",
    vertex,
    fragment: { ...fragment, targets: [{ format: shapes.color.format, writeMask: state.writesColor ? 0xf : 0 }] },
    depthStencil: { format: shapes.depth.format, depthWriteEnabled: true, depthCompare },
    multisample: { count: samples },
  });
  const [color, depth] = [shapes.color, shapes.depth].map((shape) =>
    resources.texture(shape, TextureUsage.RENDER_ATTACHMENT, { sampleCount: samples }),
  );
  const resolved = samples === 1 ? undefined : resources.texture(shapes.color, TextureUsage.RENDER_ATTACHMENT);
  return {
    pipeline,
    encode(encoder, bind) {
      const pass = encoder.beginRenderPass({
        colorAttachments: [
          {
            view: color.createView(),
            resolveTarget: resolved?.createView(),
            clearValue: CLEAR_COLOR,
            loadOp: "clear",
            storeOp: "store",
          },
        ],
        depthStencilAttachment: {
          view: depth.createView(),
          depthClearValue: CLEAR_DEPTH,
          depthLoadOp: "clear",
          depthStoreOp: "store",
        },
      });
      pass.setPipeline(pipeline);
      bind(pass);
      pass.draw(state.vertices, state.instances, state.firstVertex, state.firstInstance);
      pass.end();
      const readColor = resources.copyTexture(encoder, resolved ?? color, shapes.color);
      const readDepth = resolved ? undefined : resources.copyTexture(encoder, depth, shapes.depth);
      return () => pictureOf(state, readColor(), readDepth?.());
    },
  };
}
