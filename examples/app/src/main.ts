import { pipelineLayout, vertexBufferLayouts } from "nanoshade/host";
import discsCode, { Disc, entryPoints as discs, SIDES } from "./shaders/discs.wgsl";
import floorCode, { entryPoints as floor, overrides, resources, Scene } from "./shaders/floor.wgsl";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const adapter = await navigator.gpu?.requestAdapter();
if (!adapter) throw new Error("This page needs WebGPU");
const device = await adapter.requestDevice();
const context = canvas.getContext("webgpu") as GPUCanvasContext;
const format = navigator.gpu.getPreferredCanvasFormat();
context.configure({ device, format });

// One layout suits all four entry points, so both pipelines take the same bind group.
const { bindGroups } = pipelineLayout([floor.cover, floor.shade, discs.place, discs.shade]);
const bindGroupLayouts = bindGroups.map((entries) => device.createBindGroupLayout({ entries }));
const layout = device.createPipelineLayout({ bindGroupLayouts });

const floorModule = device.createShaderModule({ code: floorCode });
const floorPipeline = device.createRenderPipeline({
  layout,
  vertex: { module: floorModule, entryPoint: floor.cover.name },
  fragment: {
    module: floorModule,
    entryPoint: floor.shade.name,
    targets: [{ format }],
    constants: { [overrides.tiles.key]: 3 },
  },
});

const discsModule = device.createShaderModule({ code: discsCode });
const buffers = vertexBufferLayouts([discs.place], [{ struct: Disc, stepMode: "instance" }]);
const discsPipeline = device.createRenderPipeline({
  layout,
  vertex: { module: discsModule, entryPoint: discs.place.name, buffers },
  fragment: { module: discsModule, entryPoint: discs.shade.name, targets: [{ format }] },
});

function bufferOf(bytes: ArrayBuffer, usage: number): GPUBuffer {
  const buffer = device.createBuffer({ size: bytes.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

const sceneBytes = Scene.write({
  ambient: [0.15, 0.15, 0.2],
  lights: [
    { position: [-0.5, 0.5], color: [1.5, 1.1, 0.6], reach: 1.6 },
    { position: [0.6, -0.4], color: [0.3, 0.7, 1.6], reach: 1.2 },
  ],
});
const shown: Disc[] = [
  { center: [-0.35, 0.2], radius: 0.3, albedo: [1, 0.3, 0.2] },
  { center: [0.45, -0.3], radius: 0.2, albedo: [0.3, 1, 0.6] },
];
const instances = bufferOf(Disc.writeArray(shown), GPUBufferUsage.VERTEX);
const { group, binding } = resources.scene;
const bindGroup = device.createBindGroup({
  layout: bindGroupLayouts[group],
  entries: [{ binding, resource: { buffer: bufferOf(sceneBytes, GPUBufferUsage.UNIFORM) } }],
});

const encoder = device.createCommandEncoder();
const view = context.getCurrentTexture().createView();
const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
pass.setBindGroup(group, bindGroup);
pass.setPipeline(floorPipeline);
pass.draw(3);
pass.setPipeline(discsPipeline);
pass.setVertexBuffer(0, instances);
pass.draw(3 * SIDES, shown.length);
pass.end();
device.queue.submit([encoder.finish()]);
canvas.dispatchEvent(new Event("drawn", { bubbles: true }));
