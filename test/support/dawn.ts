/** Dawn, Chrome's WebGPU implementation, as a judge of WGSL and as a way to run it. */
import { create, globals } from "webgpu";
import { type BoundBuffer, byGroup, type Dispatch, type Slot } from "./compute.ts";
import { loadLavapipe } from "./lavapipe.ts";
import { SetupError } from "./oracles.ts";

const { GPUBufferUsage: Usage, GPUMapMode: MapMode } = globals as {
  GPUBufferUsage: typeof GPUBufferUsage;
  GPUMapMode: typeof GPUMapMode;
};

interface Resource extends Slot {
  readonly buffer: GPUBuffer;
  /** Where the results can be read. */
  readonly copy: GPUBuffer;
}

export interface DawnMessage {
  readonly severity: "error" | "warning" | "info";
  readonly message: string;
  readonly line: number;
  readonly column: number;
}

export interface WgslJob extends Dispatch {
  readonly source: string;
  readonly constants?: Readonly<Record<string, number>>;
}

/** After this, nothing that the device says can be trusted. */
export class DeviceLostError extends Error {
  override readonly name = "DeviceLostError";
}

function limitsOf({ limits }: GPUAdapter): Record<string, number> {
  const all: Record<string, number> = {};
  // They are getters on the prototype.
  for (const name in limits) all[name] = limits[name as keyof GPUSupportedLimits] as number;
  return all;
}

export class Dawn {
  readonly device: GPUDevice;
  /** Native objects that the device needs, and that would be unloaded if they were collected. */
  readonly owners: readonly unknown[];
  private lost: GPUDeviceLostInfo | undefined;

  private constructor(device: GPUDevice, owners: readonly unknown[]) {
    this.device = device;
    this.owners = owners;
    device.lost.then((info) => {
      this.lost = info;
    });
  }

  /** Opens a device with every feature and the highest limits. "null" only validates, and needs no driver. */
  static async open(backend: "null" | "lavapipe"): Promise<Dawn> {
    const loader = backend === "lavapipe" ? loadLavapipe() : undefined;
    const gpu = create([`backend=${loader ? "vulkan" : "null"}`]);
    const adapter = await gpu.requestAdapter();
    if (!adapter) throw new SetupError(`Dawn found no ${backend} adapter. Run \`pnpm oracles\` again.`);
    const requiredFeatures = [...adapter.features] as GPUFeatureName[];
    const device = await adapter.requestDevice({ requiredFeatures, requiredLimits: limitsOf(adapter) });
    return new Dawn(device, [loader, gpu]);
  }

  /** What `createShaderModule` says. The module is valid if no message is an error. */
  async validate(source: string): Promise<DawnMessage[]> {
    const [module, failure] = await this.attempt(() => this.device.createShaderModule({ code: source }));
    const { messages } = await module.getCompilationInfo();
    const said = Array.from(messages, ({ type, message, lineNum, linePos }): DawnMessage => {
      return { severity: type, message, line: lineNum, column: linePos };
    });
    if (failure === undefined || said.some(({ severity }) => severity === "error")) return said;
    return [...said, { severity: "error", message: failure, line: 0, column: 0 }];
  }

  async run({ source, entryPoint, constants = {}, workgroups, buffers }: WgslJob): Promise<Uint8Array[]> {
    const { device } = this;
    const pipeline = await this.checked(() => {
      const module = device.createShaderModule({ code: source });
      return device.createComputePipeline({ layout: "auto", compute: { module, entryPoint, constants } });
    });
    const resources = await this.checked(() => buffers.map((buffer) => this.upload(buffer)));
    try {
      const bindGroups: GPUBindGroup[] = [];
      for (const [group, members] of byGroup(resources).entries()) {
        bindGroups.push(await this.bindUsed(pipeline, group, members));
      }
      await this.checked(() => {
        const encoder = device.createCommandEncoder();
        const pass = encoder.beginComputePass();
        pass.setPipeline(pipeline);
        for (const [group, bindGroup] of bindGroups.entries()) pass.setBindGroup(group, bindGroup);
        pass.dispatchWorkgroups(...workgroups);
        pass.end();
        for (const { buffer, copy } of resources) encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
        device.queue.submit([encoder.finish()]);
      });
      await Promise.all(resources.map(({ copy }) => copy.mapAsync(MapMode.READ)));
      return resources.map(({ copy }) => new Uint8Array(copy.getMappedRange().slice(0)));
    } finally {
      for (const { buffer, copy } of resources) {
        buffer.destroy();
        copy.destroy();
      }
    }
  }

  close(): void {
    this.device.destroy();
  }

  private upload({ group, binding, usage, data }: BoundBuffer): Resource {
    const create = (flags: number): GPUBuffer =>
      this.device.createBuffer({ size: data.length, usage: flags | Usage.COPY_DST });
    const buffer = create(Usage.COPY_SRC | (usage === "uniform" ? Usage.UNIFORM : Usage.STORAGE));
    this.device.queue.writeBuffer(buffer, 0, new Uint8Array(data));
    return { group, binding, buffer, copy: create(Usage.MAP_READ) };
  }

  /**
   * Binds those of `members` that the entry point uses. An automatic layout refuses the others, and only its error
   * says which they are. An explicit layout would not do: a job does not say which buffers are read-only.
   */
  private async bindUsed(pipeline: GPUComputePipeline, group: number, members: Resource[]): Promise<GPUBindGroup> {
    const entries = members.map(({ binding, buffer }) => ({ binding, resource: { buffer } }));
    const [bindGroup, failure] = await this.attempt(() =>
      this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }),
    );
    if (failure === undefined) return bindGroup;
    const unused = /binding index (\d+) not present/.exec(failure)?.[1];
    const rest = members.filter(({ binding }) => `${binding}` !== unused);
    if (rest.length === members.length) throw new Error(`Dawn: ${failure}`);
    return this.bindUsed(pipeline, group, rest);
  }

  private async checked<Result>(calls: () => Result): Promise<Result> {
    const [result, failure] = await this.attempt(calls);
    if (failure !== undefined) throw new Error(`Dawn: ${failure}`);
    return result;
  }

  /** The result of some WebGPU calls, and the first error that they caused. */
  private async attempt<Result>(calls: () => Result): Promise<[Result, string | undefined]> {
    const filters = ["validation", "internal", "out-of-memory"] as const;
    for (const filter of filters) this.device.pushErrorScope(filter);
    let result: Result;
    let errors: (GPUError | null)[];
    try {
      result = calls();
    } finally {
      errors = await Promise.all(filters.map(() => this.device.popErrorScope()));
    }
    // A lost device reports no errors, which would read as success.
    if (this.lost) throw new DeviceLostError(`Dawn lost its device: ${this.lost.message}`);
    return [result, errors.find((error) => error)?.message];
  }
}
