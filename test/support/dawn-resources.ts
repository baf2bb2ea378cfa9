/** The buffers, textures and samplers of one job on Dawn. */
import { globals } from "webgpu";
import type { Slot } from "./compute.ts";
import {
  type BoundTexture,
  dimensionOf,
  encodeTexels,
  extentOf,
  makeEach,
  type Resources,
  type TextureShape,
  texelBytes,
  type Written,
} from "./driver-job.ts";

export const {
  GPUBufferUsage: BufferUsage,
  GPUTextureUsage: TextureUsage,
  GPUMapMode: MapMode,
} = globals as {
  GPUBufferUsage: typeof GPUBufferUsage;
  GPUTextureUsage: typeof GPUTextureUsage;
  GPUMapMode: typeof GPUMapMode;
};

const ROW_ALIGNMENT = 256;

export interface BoundEntry extends Slot {
  readonly resource: GPUBindingResource;
}

/** A pipeline, and the pass that uses it. */
export interface Work<Extra> {
  readonly pipeline: GPUPipelineBase;
  /** Gives a function that reads the pass's own results, once the copies are mapped. */
  encode(encoder: GPUCommandEncoder, bind: (pass: GPUBindingCommandsMixin) => void): () => Extra;
}

interface Uploaded {
  readonly entries: BoundEntry[];
  copyOut(encoder: GPUCommandEncoder): () => Written;
}

export class DawnResources {
  readonly device: GPUDevice;
  private readonly owned: (GPUBuffer | GPUTexture)[] = [];
  private readonly copies: GPUBuffer[] = [];

  constructor(device: GPUDevice) {
    this.device = device;
  }

  upload({ buffers, textures = [], samplers = [] }: Resources): Uploaded {
    const { device } = this;
    const made = makeEach(buffers, ({ data }) => {
      const usage = BufferUsage.COPY_SRC | BufferUsage.COPY_DST | BufferUsage.UNIFORM | BufferUsage.STORAGE;
      const buffer = this.buffer(data.length, usage);
      device.queue.writeBuffer(buffer, 0, new Uint8Array(data));
      return buffer;
    });
    const images = makeEach(textures, (given) => this.filledTexture(given)).map((texture, index) => ({
      given: textures[index],
      texture,
    }));
    return {
      entries: [
        ...buffers.map((slot, index) => ({ ...slot, resource: { buffer: made[index] } })),
        ...images.map(({ given, texture }) => ({ ...given, resource: texture.createView({ dimension: given.view }) })),
        ...samplers.map((given) => ({ ...given, resource: device.createSampler(given.sampler) })),
      ],
      copyOut: (encoder) => {
        const copies = made.map((buffer) => {
          const copy = this.copy(buffer.size);
          encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
          return copy;
        });
        const readers = images
          .filter(({ given }) => given.usage === "storage")
          .map(({ given, texture }) => this.copyTexture(encoder, texture, given));
        return () => ({
          buffers: copies.map((copy) => new Uint8Array(copy.getMappedRange().slice(0))),
          textures: readers.map((read) => read()),
        });
      },
    };
  }

  texture(shape: TextureShape, usage: number, more: Partial<GPUTextureDescriptor> = {}): GPUTexture {
    const { size, format } = shape;
    const descriptor = { size: [...size], format, dimension: dimensionOf(shape), usage: usage | TextureUsage.COPY_SRC };
    return this.own(this.device.createTexture({ ...descriptor, ...more }));
  }

  /** Gives a function that reads the first level, with no padding, once the copies are mapped. */
  copyTexture(encoder: GPUCommandEncoder, texture: GPUTexture, { size, format }: TextureShape): () => Uint8Array {
    const [width, height, depth] = size;
    const rowBytes = width * texelBytes(format);
    const bytesPerRow = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const buffer = this.copy(bytesPerRow * height * depth);
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: height }, [...size]);
    return () => new Uint8Array(buffer.getMappedRange()).filter((_, index) => index % bytesPerRow < rowBytes);
  }

  async mapCopies(): Promise<void> {
    await Promise.all(this.copies.map((copy) => copy.mapAsync(MapMode.READ)));
  }

  destroy(): void {
    for (const each of this.owned) each.destroy();
  }

  private own<Owned extends GPUBuffer | GPUTexture>(object: Owned): Owned {
    this.owned.push(object);
    return object;
  }

  private buffer(size: number, usage: number): GPUBuffer {
    return this.own(this.device.createBuffer({ size, usage }));
  }

  private copy(size: number): GPUBuffer {
    const copy = this.buffer(size, BufferUsage.COPY_DST | BufferUsage.MAP_READ);
    this.copies.push(copy);
    return copy;
  }

  private filledTexture(given: BoundTexture): GPUTexture {
    const { usage, levels, format } = given;
    const binding = usage === "storage" ? TextureUsage.STORAGE_BINDING : TextureUsage.TEXTURE_BINDING;
    const texture = this.texture(given, binding | TextureUsage.COPY_DST, { mipLevelCount: levels.length });
    for (const [mipLevel, texels] of levels.entries()) {
      const extent = [...extentOf(given, mipLevel)];
      const layout = { bytesPerRow: extent[0] * texelBytes(format), rowsPerImage: extent[1] };
      this.device.queue.writeTexture(
        { texture, mipLevel },
        new Uint8Array(encodeTexels(format, texels)),
        layout,
        extent,
      );
    }
    return texture;
  }
}
