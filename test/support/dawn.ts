/** Dawn, Chrome's WebGPU implementation, as a judge of WGSL and as a way to run it. */
import { create } from "webgpu";
import { byGroup, type Dispatch } from "./compute.ts";
import { prepareDraw } from "./dawn-render.ts";
import { type BoundEntry, DawnResources, type Work } from "./dawn-resources.ts";
import type { Draw, Drawn, Resources, Written } from "./driver-job.ts";
import { loadLavapipe } from "./lavapipe.ts";
import { SetupError } from "./oracles.ts";
import { swiftShaderManifest } from "./webgl/swiftshader.ts";

export interface DawnMessage {
  readonly severity: "error" | "warning" | "info";
  readonly message: string;
  readonly line: number;
  readonly column: number;
}

export interface WgslStage {
  readonly source: string;
  readonly entryPoint: string;
  readonly constants?: Readonly<Record<string, number>>;
}

export interface WgslJob extends Dispatch, Resources, WgslStage {}

export type WgslDraw = Draw<WgslStage>;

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

  /** Opens a device with every feature. "null" only validates, and needs no driver. */
  static async open(
    backend: "null" | "lavapipe" | "swiftshader",
    limits: "highest" | "default" = "highest",
  ): Promise<Dawn> {
    const loader =
      backend === "null" ? undefined : loadLavapipe(backend === "swiftshader" ? swiftShaderManifest() : undefined);
    const gpu = create([`backend=${loader ? "vulkan" : "null"}`]);
    const adapter = await gpu.requestAdapter();
    if (!adapter) throw new SetupError(`Dawn found no ${backend} adapter. Run \`pnpm oracles\` again.`);
    const requiredFeatures = [...adapter.features] as GPUFeatureName[];
    const device = await adapter.requestDevice({
      requiredFeatures,
      requiredLimits: limits === "highest" ? limitsOf(adapter) : {},
    });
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

  /** The buffers after a dispatch. */
  async run(job: WgslJob): Promise<Uint8Array[]> {
    return (await this.dispatch(job)).buffers;
  }

  dispatch(job: WgslJob): Promise<Written> {
    return this.execute(job, () => {
      const pipeline = this.device.createComputePipeline({ layout: "auto", compute: this.stage(job) });
      return {
        pipeline,
        encode(encoder, bind) {
          const pass = encoder.beginComputePass();
          pass.setPipeline(pipeline);
          bind(pass);
          pass.dispatchWorkgroups(...job.workgroups);
          pass.end();
          return () => ({});
        },
      };
    });
  }

  draw(job: WgslDraw): Promise<Drawn> {
    return this.execute(job, (resources) =>
      prepareDraw(resources, { ...job, vertex: this.stage(job.vertex), fragment: this.stage(job.fragment) }),
    );
  }

  close(): void {
    this.device.destroy();
  }

  private stage({ source, entryPoint, constants = {} }: WgslStage): GPUProgrammableStage {
    return { module: this.device.createShaderModule({ code: source }), entryPoint, constants };
  }

  private async execute<Extra>(
    job: Resources,
    prepare: (resources: DawnResources) => Work<Extra>,
  ): Promise<Written & Extra> {
    const { device } = this;
    const resources = new DawnResources(device);
    try {
      const work = await this.checked(() => prepare(resources));
      const { entries, copyOut } = await this.checked(() => resources.upload(job));
      const bindGroups: GPUBindGroup[] = [];
      for (const [group, members] of byGroup(entries).entries()) {
        bindGroups.push(await this.bindUsed(work.pipeline, group, members));
      }
      const [readExtra, readWritten] = await this.checked(() => {
        const encoder = device.createCommandEncoder();
        const bind = (pass: GPUBindingCommandsMixin): void => {
          for (const [group, bindGroup] of bindGroups.entries()) pass.setBindGroup(group, bindGroup);
        };
        const readers = [work.encode(encoder, bind), copyOut(encoder)] as const;
        device.queue.submit([encoder.finish()]);
        return readers;
      });
      await resources.mapCopies();
      return { ...readWritten(), ...readExtra() };
    } finally {
      resources.destroy();
    }
  }

  /**
   * Binds those of `members` that the entry point uses. An automatic layout refuses the others, and only its error
   * says which they are. An explicit layout would not do: a job does not say which buffers are read-only.
   */
  private async bindUsed(pipeline: GPUPipelineBase, group: number, members: BoundEntry[]): Promise<GPUBindGroup> {
    const entries = members.map(({ binding, resource }) => ({ binding, resource }));
    const [bindGroup, failure] = await this.attempt(() =>
      this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }),
    );
    if (failure === undefined) return bindGroup;
    const unused = /binding index (\d+) not present/.exec(failure)?.[1];
    const rest = members.filter(({ binding }) => `${binding}` !== unused);
    if (rest.length === members.length) throw new Error(`Dawn: ${failure}`);
    return this.bindUsed(pipeline, group, rest);
  }

  /** The result of some WebGPU calls. Throws at the first error that they cause. */
  async checked<Result>(calls: () => Result): Promise<Result> {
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
