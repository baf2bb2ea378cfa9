/** Gives a machine the memory, textures and samplers of a job. */
import type { BufferResource, Resource } from "../interface.ts";
import { type Binding, isBuffer, isSampler, isTexture, type Job, type Slot } from "../job.ts";
import { requireWithin } from "../limits.ts";
import { type Finished, RunError } from "../outcome.ts";
import type { SharedUse } from "../probe.ts";
import { Image } from "../textures/image.ts";
import { checkSampler } from "../textures/sampling.ts";
import type { Holding } from "./executable.ts";
import type { Machine } from "./machine.ts";
import { Ordered, RaceDetector } from "./races.ts";
import { Region } from "./region.ts";

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

export const sameSlot = (a: Slot, b: Slot): boolean =>
  a.group === b.group && a.binding === b.binding && (a.element ?? 0) === (b.element ?? 0);

/** As in "'counts' at @group(0) @binding(1)". */
export function describeSlot({ name, group, binding, element }: Slot & { readonly name?: string }): string {
  const slot = `@group(${group}) @binding(${binding})${element === undefined ? "" : `, element ${element}`}`;
  return name ? `'${name}' at ${slot}` : slot;
}

export class Bindings {
  private readonly machine: Machine;
  private readonly job: Job;
  private readonly given: readonly Binding[];
  /** Several variables may share a binding, and must then share its memory. */
  private readonly regions = new Map<Binding, Region>();
  private readonly images = new Map<Binding, Image>();
  private readonly workgroupVariables: { region: Region; zeroed: boolean }[] = [];
  private workgroupBytes = 0;

  constructor(machine: Machine, holdings: readonly Holding[], job: Job) {
    this.machine = machine;
    this.job = job;
    this.given = job.bindings ?? [];
    if (!Array.isArray(this.given) || !this.given.every((given) => Number.isInteger(given?.group + given?.binding))) {
      throw new RunError("job", "'bindings' must be a list of objects, each with a 'group' and a 'binding'");
    }
    const unreadable = this.given.filter(isBuffer).find(({ data }) => !ArrayBuffer.isView(data));
    if (unreadable)
      throw new RunError("binding", `the buffer ${describeSlot(unreadable)} needs a typed array as its 'data'`);
    // A binding is copied if any variable can write it, so those that can come first.
    for (const writable of [true, false]) {
      for (const [number, holding] of holdings.entries()) {
        if (("writable" in holding && holding.writable) === writable) this.bind(holding, number);
      }
    }
  }

  startWorkgroup(): void {
    this.machine.clock.startWorkgroup();
    this.machine.tracker?.startWorkgroup();
    this.machine.executed += this.workgroupBytes >> 6;
    for (const { region, zeroed } of this.workgroupVariables) {
      region.bytes.fill(0);
      region.unset?.fill(zeroed ? 0 : 1);
    }
  }

  results(): Pick<Finished, "buffers" | "textures"> {
    const leewayOf = (holder: Region | Image | undefined): { leeway?: Float64Array } | undefined => {
      const memory = this.machine.tracker?.memoryOf(holder);
      return memory && { leeway: memory.locations };
    };
    return {
      buffers: this.given.filter(isBuffer).map((given) => ({
        ...given,
        data: this.regions.get(given)?.bytes ?? bytesOf(given.data),
        ...leewayOf(this.regions.get(given)),
      })),
      textures: this.given.filter(isTexture).map((given) => ({
        ...given,
        levels: this.images.get(given)?.levels ?? given.levels,
        ...leewayOf(this.images.get(given)),
      })),
    };
  }

  sharedUses(): SharedUse[] {
    const { regions, images } = this.machine;
    const detectors = new Set([...regions, ...images].flatMap((holder) => holder?.races ?? []));
    return [...detectors].map((detector) => detector.summary());
  }

  private bind(holding: Holding, number: number): void {
    const { machine } = this;
    switch (holding.kind) {
      case "buffer":
        machine.regions[number] = this.buffer(holding);
        break;
      case "texture": {
        const given = this.find(holding, isTexture, "'size' and 'levels'");
        const races = holding.writable ? this.detector(holding.name, Ordered.texture) : undefined;
        machine.images[number] = new Image(holding, given, describeSlot(holding), races, this.images.get(given));
        this.images.set(given, machine.images[number]);
        break;
      }
      case "sampler":
        machine.samplers[number] = checkSampler(this.find(holding, isSampler, "'sampler'").sampler);
        break;
      case "spare":
        machine.regions[number] = new Region(this.allocate(holding.size), true);
        break;
      case "immediates": {
        const { immediates } = this.job;
        if (!ArrayBuffer.isView(immediates) || immediates.byteLength < holding.layout.size) {
          const message = `the shader needs ${holding.layout.size} bytes of 'immediates'`;
          throw new RunError("binding", `${message}, and was given ${immediates?.byteLength ?? "none"}`);
        }
        machine.regions[number] = new Region(bytesOf(immediates));
        break;
      }
      case "workgroup": {
        const { size } = holding.layout;
        if (size < 0) throw new RunError("override", `the overrides leave '${holding.name}' with no elements`);
        const races = this.detector(holding.name, Ordered.workgroup);
        const bytes = this.allocate(size);
        const unset = machine.assembly.tracksUnset ? new Uint8Array((size + 1) >> 1) : undefined;
        machine.regions[number] = new Region(bytes, true, races, unset);
        this.workgroupVariables.push({ region: machine.regions[number], zeroed: holding.zeroed });
      }
    }
  }

  private allocate(size: number): Uint8Array {
    this.workgroupBytes += size;
    requireWithin("bytes", this.workgroupBytes, "the bytes of workgroup memory");
    return new Uint8Array(size);
  }

  private buffer(resource: BufferResource): Region {
    const given = this.find(resource, isBuffer, "'data'");
    const name = `the buffer ${describeSlot(resource)}`;
    const { byteLength } = given.data;
    if (byteLength < resource.minimumSize) {
      throw new RunError("binding", `${name} has ${byteLength} bytes, and needs at least ${resource.minimumSize}`);
    }
    requireWithin("bytes", byteLength, `the bytes of ${name}`);
    let region = this.regions.get(given);
    if (!region) {
      const bytes = bytesOf(given.data);
      region = resource.writable
        ? new Region(bytes.slice(), true, this.detector(resource.name, Ordered.storage))
        : new Region(bytes);
      this.regions.set(given, region);
    }
    return region;
  }

  private detector(name: string, memory: number): RaceDetector | undefined {
    const { detectRaces, probe, schedule } = this.job;
    // The detector sees each shared access, so it is also what lets a schedule switch there.
    return detectRaces || probe || schedule ? new RaceDetector(name, memory, probe !== undefined) : undefined;
  }

  private find<Kind extends Binding>(resource: Resource, is: (given: Binding) => given is Kind, needs: string): Kind {
    const atSlot = this.given.filter((given) => sameSlot(given, resource));
    const found = atSlot.filter(is);
    if (found.length === 1) return found[0];
    const problem = atSlot.length === 0 ? "is not bound" : found.length > 1 ? "is bound twice" : `needs ${needs}`;
    throw new RunError("binding", `the ${resource.kind} ${describeSlot(resource)} ${problem}`);
  }
}
