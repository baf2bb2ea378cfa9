/** Draws one fragment shader over a small square with Dawn, on the same job that the interpreter takes. */
import {
  type Binding,
  isSampler,
  isTexture,
  levelExtent,
  type TextureBinding,
  type TextureResource,
} from "@nanoshade/interpreter";
import { f16ToBits } from "@nanoshade/ir";
import type { Dawn } from "./dawn.ts";
import { BufferUsage, MapMode, TextureUsage } from "./dawn-resources.ts";

/** A row of this many rgba32float pixels is the 256 bytes that a copy needs. */
export const SIDE = 16;

const COVER = `@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}`;

/** Floats become rgba16float, and depths depth16unorm: they must be values that those hold. */
function upload({ device }: Dawn, resource: TextureResource, { size, levels }: TextureBinding): GPUTextureView {
  const { dimension, depth, arrayed, scalar, storage } = resource;
  const colorFormat = { f32: "rgba16float", i32: "rgba32sint", u32: "rgba32uint" }[scalar];
  const texture = device.createTexture({
    size: [...size],
    dimension: dimension === "cube" ? "2d" : dimension,
    mipLevelCount: levels.length,
    format: (resource.format ?? (depth ? "depth16unorm" : colorFormat)) as GPUTextureFormat,
    usage: storage ? TextureUsage.STORAGE_BINDING : TextureUsage.TEXTURE_BINDING | TextureUsage.COPY_DST,
  });
  for (const [mipLevel, texels] of storage ? [] : levels.entries()) {
    const extent = [...levelExtent(size, dimension, mipLevel)];
    let data: ArrayBufferView = scalar === "f32" ? Uint16Array.from(texels, f16ToBits) : texels;
    if (depth)
      data = Uint16Array.from(
        texels.filter((_, i) => i % 4 === 0),
        (value) => Math.round(value * 65535),
      );
    const layout = { bytesPerRow: data.byteLength / extent[1] / extent[2], rowsPerImage: extent[1] };
    device.queue.writeTexture({ texture, mipLevel }, data as Uint8Array<ArrayBuffer>, layout, extent);
  }
  return texture.createView({ dimension: `${dimension}${arrayed ? "-array" : ""}` as GPUTextureViewDimension });
}

/** Gives four numbers for each pixel, row by row. The shader has at most one texture and one sampler, in group 0. */
export async function drawOnDawn(
  dawn: Dawn,
  source: string,
  texture: TextureResource | undefined,
  bindings: readonly Binding[],
): Promise<Float32Array> {
  const { device } = dawn;
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code: `${source}\n${COVER}` });
  const format = "rgba32float";
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const entries: GPUBindGroupEntry[] = [
    ...bindings
      .filter(isTexture)
      .map((given) => ({ binding: given.binding, resource: upload(dawn, texture as TextureResource, given) })),
    ...bindings.filter(isSampler).map(({ binding, sampler }) => ({ binding, resource: device.createSampler(sampler) })),
  ];
  const target = device.createTexture({
    size: [SIDE, SIDE],
    format,
    usage: TextureUsage.RENDER_ATTACHMENT | TextureUsage.COPY_SRC,
  });
  const buffer = device.createBuffer({ size: SIDE * SIDE * 16, usage: BufferUsage.COPY_DST | BufferUsage.MAP_READ });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline);
  if (entries.length > 0)
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.draw(3);
  pass.end();
  encoder.copyTextureToBuffer({ texture: target }, { buffer, bytesPerRow: SIDE * 16 }, [SIDE, SIDE]);
  device.queue.submit([encoder.finish()]);
  const failure = await device.popErrorScope();
  if (failure) throw new Error(`Dawn: ${failure.message}`);
  await buffer.mapAsync(MapMode.READ);
  return new Float32Array(buffer.getMappedRange().slice(0));
}
