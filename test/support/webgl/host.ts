/** A WebGPU host for ported GLSL. It knows only what the result of `compile` tells it. */
import type { GlslProgram, GlslVariable, uniformWriter } from "nanoshade/glsl";
import { BufferUsage, MapMode, TextureUsage } from "../dawn-resources.ts";
import {
  BACKGROUND,
  type Image,
  kindOf,
  type Picture,
  type Scene,
  SIZE,
  shapeOf,
  type Target,
  VERTICES,
} from "./scene.ts";

export interface Ported {
  readonly output: string;
  readonly diagnostics: readonly { readonly code: string }[];
  readonly program: GlslProgram;
}

export const FORMATS = {
  float: "rgba8unorm",
  bool: "rgba8unorm",
  uint: "rgba8uint",
  int: "rgba8sint",
  depth: "depth16unorm",
} as const;
export type Attribute = Pick<GlslVariable, "name" | "type" | "location">;

const ROW_BYTES = 256;

export const targetsOf = ({ outputs }: GlslProgram): Target[] =>
  outputs.flatMap(({ name, type, location }) => {
    const length = name === "gl_FragData" ? 1 : Number(/\[(\d+)/.exec(type)?.[1] ?? 1);
    return Array.from({ length }, (_, i) => ({ location: location + i, kind: kindOf(type) }));
  });

/** One buffer holds all attributes, each column in 16 bytes, since a pipeline may have only eight buffers. */
export function vertexLayout(attributes: readonly Attribute[]): GPUVertexBufferLayout {
  const columns = attributes.flatMap(({ type, location }) =>
    Array.from({ length: shapeOf(type).columns }, (_, i) => ({
      shaderLocation: location + i,
      offset: 16 * (location + i),
      format: ({ int: "sint32x4", uint: "uint32x4", float: "float32x4", bool: "uint32x4" } as const)[kindOf(type)],
    })),
  );
  return { arrayStride: 256, attributes: columns };
}

export function vertexBytes(attributes: readonly Attribute[], scene: Scene): Uint8Array {
  const view = new DataView(new ArrayBuffer(256 * VERTICES));
  for (const { name, type, location } of attributes) {
    const { columns, rows } = shapeOf(type);
    for (const [i, value] of (scene.attributes[name] ?? []).entries()) {
      const column = Math.floor(i / rows);
      const at = 256 * Math.floor(column / columns) + 16 * (location + (column % columns)) + 4 * (i % rows);
      view[kindOf(type) === "float" ? "setFloat32" : "setInt32"](at, value, true);
    }
  }
  return new Uint8Array(view.buffer);
}

export function pipelineFor(device: GPUDevice, { output, program }: Ported): GPURenderPipeline {
  const module = device.createShaderModule({ code: output });
  const targets: (GPUColorTargetState | null)[] = [];
  for (const { location, kind } of targetsOf(program)) targets[location] = { format: FORMATS[kind] };
  return device.createRenderPipeline({
    layout: "auto",
    vertex: { module, buffers: [vertexLayout(program.attributes)] },
    fragment: { module, targets: Array.from(targets, (target) => target ?? null) },
    primitive: { frontFace: program.frontFace },
    depthStencil: { format: "depth16unorm", depthWriteEnabled: true, depthCompare: "less-equal" },
  });
}

export class Host {
  protected readonly device: GPUDevice;
  private readonly writerFor: typeof uniformWriter;
  protected readonly owned: (GPUBuffer | GPUTexture)[] = [];

  constructor(device: GPUDevice, writerFor: typeof uniformWriter) {
    this.device = device;
    this.writerFor = writerFor;
  }

  /** Submits the work, and gives a function that reads the picture. `imageFor` serves samplers that the scene lacks. */
  draw(ported: Ported, scene: Scene, imageFor: (name: string, type: string) => Image): () => Promise<Picture> {
    const { device } = this;
    const { program } = ported;
    const pipeline = pipelineFor(device, ported);
    return this.render(pipeline, targetsOf(program), program.firstRow, (pass) => {
      const entries = this.entries(program, scene, imageFor);
      if (entries.length > 0)
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.setVertexBuffer(0, this.buffer(vertexBytes(program.attributes, scene), BufferUsage.VERTEX));
      const order = program.flatVaryings.length > 0 ? [2, 0, 1, 5, 3, 4] : [0, 1, 2, 3, 4, 5];
      pass.setIndexBuffer(this.buffer(new Uint8Array(Uint32Array.from(order).buffer), BufferUsage.INDEX), "uint32");
      pass.drawIndexed(VERTICES);
    });
  }

  /** Submits a pass, in which `issue` binds and draws. `firstRow` says where in the picture a target's first row is. */
  protected render(
    pipeline: GPURenderPipeline,
    shapes: readonly Target[],
    firstRow: GlslProgram["firstRow"],
    issue: (pass: GPURenderPassEncoder) => void,
  ): () => Promise<Picture> {
    const { device } = this;
    const texels = Array.from({ length: 4 * SIZE * SIZE }, (_, i) => BACKGROUND[i % 4]);
    const blank = (kind: Image["kind"]): GPUTexture =>
      this.texture(
        { dimension: "2d", kind, levels: [{ size: SIZE, layers: 1, texels }] },
        TextureUsage.RENDER_ATTACHMENT | TextureUsage.COPY_SRC,
      );
    const targets = shapes.map(({ location, kind }) => ({ location, texture: blank(kind) }));
    const attachments: GPURenderPassColorAttachment[] = [];
    for (const { location, texture } of targets)
      attachments[location] = { view: texture.createView(), loadOp: "load", storeOp: "store" };
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: Array.from(attachments, (each) => each ?? null),
      depthStencilAttachment: {
        view: blank("depth").createView(),
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "store",
      },
    });
    pass.setPipeline(pipeline);
    issue(pass);
    pass.end();
    const copies = targets.map(({ texture }) => {
      const buffer = this.buffer(new Uint8Array(ROW_BYTES * SIZE), BufferUsage.MAP_READ);
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: ROW_BYTES }, [SIZE, SIZE]);
      return buffer;
    });
    device.queue.submit([encoder.finish()]);
    const read = async (buffer: GPUBuffer): Promise<number[]> => {
      await buffer.mapAsync(MapMode.READ);
      const bytes = new Uint8Array(buffer.getMappedRange());
      const rows = Array.from({ length: SIZE }, (_, y) => [...bytes.subarray(y * ROW_BYTES, y * ROW_BYTES + 4 * SIZE)]);
      return (firstRow === "bottom" ? rows : rows.reverse()).flat();
    };
    return () => Promise.all(copies.map(read));
  }

  destroy(): void {
    for (const resource of this.owned) resource.destroy();
  }

  private entries(
    program: GlslProgram,
    scene: Scene,
    imageFor: (name: string, type: string) => Image,
  ): GPUBindGroupEntry[] {
    const { uniformBuffer, blocks, samplers, heightUniform } = program;
    const entries: GPUBindGroupEntry[] = [];
    const bind = (binding: number, bytes: Uint8Array): number =>
      entries.push({ binding, resource: { buffer: this.buffer(bytes, BufferUsage.UNIFORM) } });
    if (uniformBuffer) {
      const writer = this.writerFor(uniformBuffer);
      writer.set({ ...scene.uniforms, ...(heightUniform && { [heightUniform]: SIZE }) });
      bind(uniformBuffer.binding, writer.bytes);
    }
    for (const { name, binding, size } of blocks)
      bind(
        binding,
        Uint8Array.from({ length: size }, (_, i) => scene.blocks[name]?.[i] ?? 0),
      );
    for (const { name, type, texture, sampler } of samplers) {
      const image = scene.textures[name] ?? imageFor(name, type);
      const view = this.texture(image, TextureUsage.TEXTURE_BINDING).createView({ dimension: image.dimension });
      if (texture) entries.push({ binding: texture.binding, resource: view });
      if (sampler) entries.push({ binding: sampler.binding, resource: this.sampler(image) });
    }
    return entries;
  }

  private sampler({ kind }: Image): GPUSampler {
    const filter = kind === "float" || kind === "depth" ? "linear" : "nearest";
    return this.device.createSampler({
      addressModeU: "repeat",
      addressModeV: "repeat",
      addressModeW: "repeat",
      magFilter: filter,
      minFilter: filter,
      mipmapFilter: filter,
      ...(kind === "depth" && { compare: "less-equal" }),
    });
  }

  protected buffer(bytes: Uint8Array, usage: number): GPUBuffer {
    const buffer = this.device.createBuffer({ size: bytes.length, usage: usage | BufferUsage.COPY_DST });
    this.device.queue.writeBuffer(buffer, 0, new Uint8Array(bytes));
    this.owned.push(buffer);
    return buffer;
  }

  protected texture({ dimension, kind, levels }: Image, usage: number): GPUTexture {
    const texture = this.device.createTexture({
      size: [levels[0].size, levels[0].size, levels[0].layers],
      dimension: dimension === "3d" ? "3d" : "2d",
      format: FORMATS[kind],
      mipLevelCount: levels.length,
      usage: usage | TextureUsage.COPY_DST,
    });
    for (const [mipLevel, { size, layers, texels }] of levels.entries()) {
      const data = kind === "depth" ? new Uint16Array(texels) : new Uint8Array(texels);
      const layout = { bytesPerRow: size * (kind === "depth" ? 2 : 4), rowsPerImage: size };
      this.device.queue.writeTexture({ texture, mipLevel }, data, layout, [size, size, layers]);
    }
    this.owned.push(texture);
    return texture;
  }
}
