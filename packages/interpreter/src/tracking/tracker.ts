/** Follows open results through data and control, and so finds the leeway of every value of a run. */
import { forEachScalar, SCALAR_LAYOUTS, scalarIn } from "../layout.ts";
import type { Assembler, Operand } from "../machine/assembler.ts";
import { Code, INSTRUCTION_LENGTH, ZERO } from "../machine/code.ts";
import type { Address, Computation, Flow, TexelAccess } from "../machine/flow.ts";
import type { Lane } from "../machine/lane.ts";
import { Halt, Machine, type Step } from "../machine/machine.ts";
import { Ordered } from "../machine/races.ts";
import type { Region } from "../machine/region.ts";
import type { ReportKind } from "../outcome.ts";
import type { Latitude } from "../probe.ts";
import { CHANNELS, type Image } from "../textures/image.ts";
import { FloatLeeway, OPEN } from "./floats.ts";
import { instructionBefore } from "./instrument.ts";
import { MemoryLeeway } from "./memory.ts";
import { RETURNED, targetsOf, wholeProgram, wordAt, type Zone, zoneOf } from "./zones.ts";

type Lanes = readonly (Lane | undefined)[];

/** What is known of one invocation. */
export interface Shadow {
  /** For each register. */
  readonly leeway: Float64Array;
  /** While an open value has decided its path: the instruction, and the depth of calls, at which that ends. */
  astray: { readonly end: number; readonly depth: number } | undefined;
  /** An open value decided whether it is discarded. */
  isFateOpen: boolean;
}

const anyOf = (leeway: Float64Array, operands: readonly Operand[]): number =>
  operands.some(({ at, layout }) => leeway.subarray(at, at + layout.scalars).some(Boolean)) ? OPEN : 0;

export class Tracker {
  isSteered = false;
  isSharingSteered = false;
  readonly floats: FloatLeeway;
  readonly latitude: Latitude;
  private readonly asm: Assembler;
  private readonly machine: Machine;
  /** Repeats computations, and takes the reports that they make. */
  private readonly scratch: Machine;
  private readonly shadows = new Map<Lane, Shadow>();
  /** By the region, or by the texels, which several images may share. */
  private readonly memories = new Map<object, MemoryLeeway>();
  private readonly zones = new Map<number, Zone>();
  /** The meetings at which an open value decides who is there. */
  private readonly unsettled = new Set<number>();
  /** The current step has reported an open result, or has done so for these components. */
  private isOpen = false;
  private openComponents = 0;
  private texel: number | undefined;

  /** `earlier` has run the same job, and has found its races. */
  constructor(asm: Assembler, machine: Machine, earlier: Machine, latitude: Latitude) {
    this.asm = asm;
    this.machine = machine;
    this.latitude = latitude;
    this.floats = new FloatLeeway(latitude.floats);
    this.scratch = new Machine(asm, Infinity, machine.subgroupSize);
    Object.assign(this.scratch.images, machine.images);
    Object.assign(this.scratch.samplers, machine.samplers);
    earlier.regions.forEach(({ races, bytes }, i) => {
      if (races) this.memories.set(machine.regions[i], new MemoryLeeway((bytes.length + 1) >> 1, races));
    });
    earlier.images.forEach(({ races, levels }, i) => {
      if (races) this.memories.set(machine.images[i].levels, new MemoryLeeway(levels[0].length / CHANNELS, races));
    });
  }

  memoryOf(holder: Region | Image | undefined): MemoryLeeway | undefined {
    return holder && this.memories.get("levels" in holder ? holder.levels : holder);
  }

  shadowOf(lane: Lane): Shadow {
    return this.shadows.get(lane) as Shadow;
  }

  startWorkgroup(): void {
    for (const memory of this.memories.values()) if (memory.foresight.memory === Ordered.workgroup) memory.reset();
  }

  start(lane: Lane): void {
    this.shadows.set(lane, { leeway: new Float64Array(lane.ints.length), astray: undefined, isFateOpen: false });
    // Overrides are worked out before any run, so what depends on them is not known.
    if (this.asm.setup.events.some(({ kind }) => this.opens(kind))) this.stray(lane, RETURNED);
  }

  notice(kind: ReportKind): void {
    this.isOpen ||= this.opens(kind);
  }

  /** What has been reported since the last component belongs to this one. */
  endComponent(component: number): void {
    if (this.isOpen) this.openComponents |= 1 << component;
    this.isOpen = false;
  }

  touchTexel(texel: number): void {
    this.texel = texel;
  }

  /** A register takes its value from another invocation, which the register `chooser` picked. */
  exchange(lane: Lane, to: number, other: Lane | undefined, from: number, chooser: number): void {
    const { leeway } = this.shadowOf(lane);
    leeway[to] = other && !leeway[chooser] ? this.shadowOf(other).leeway[from] : OPEN;
  }

  beforeInstruction(lane: Lane): void {
    const instruction = instructionBefore(lane.pc);
    const shadow = this.shadowOf(lane);
    const { leeway, astray } = shadow;
    const depth = lane.returns.length;
    if (astray && (depth < astray.depth || (depth === astray.depth && instruction === astray.end))) {
      shadow.astray = undefined;
    }
    [this.isOpen, this.openComponents, this.texel] = [false, 0, undefined];
    const { ints, floats } = lane;
    const { code: words } = this.asm;
    const at = instruction * INSTRUCTION_LENGTH;
    const [code, d, a, b, c] = [words[at], words[at + 1], words[at + 2], words[at + 3], words[at + 4]];
    const least = shadow.astray ? OPEN : 0;
    if (code <= Code.FloatLessOrEqual) {
      leeway[d] = least || this.floats.ofInstruction(code, floats[a], floats[b], leeway[a], leeway[b]);
    } else if (code < Code.Move) leeway[d] = least || (leeway[a] + leeway[b] && OPEN);
    else if (code === Code.Move) leeway[d] = least || leeway[a];
    else if (code === Code.Select) leeway[d] = least || (leeway[c] ? OPEN : leeway[ints[c] ? a : b]);
    else if (code === Code.CopyFrom || code === Code.CopyTo) {
      const [to, from] = code === Code.CopyFrom ? [d, b + ints[a]] : [d + ints[a], b];
      if (least || leeway[a]) leeway.fill(OPEN, to, to + c);
      else leeway.copyWithin(to, from, from + c);
      if (code === Code.CopyTo && leeway[a])
        for (const target of targetsOf(this.asm, instruction)) open(leeway, target);
    } else if (code === Code.Clear) leeway.fill(least, d, d + c);
    else if (code === Code.GuardedIndex || code === Code.Index) {
      const isOpen = leeway[a] + leeway[b] > 0 || (this.latitude.outOfBounds && ints[a] >>> 0 >= ints[b] >>> 0);
      this.isSteered ||= leeway[a] > 0;
      leeway[d] = isOpen ? OPEN : least;
    } else if (code === Code.Load || code === Code.Store) {
      this.transfer(lane, code === Code.Load ? "load" : "store", wordAt(a, b, c), d);
    } else if ((code === Code.Branch || code === Code.Switch) && leeway[a] && !shadow.astray) {
      this.stray(lane, instruction);
    }
  }

  afterStep(lane: Lane, step: Step): void {
    const flow = this.asm.flows.get(instructionBefore(lane.pc));
    if (!flow) return;
    if (flow.kind === "load" || flow.kind === "store") this.transfer(lane, flow.kind, flow.address, flow.at);
    else if (flow.kind === "atomic") this.atomic(lane, flow);
    else if (flow.kind === "texel") this.accessTexel(lane, flow);
    else this.compute(lane, flow as Computation, step);
  }

  openIn(lanes: Lanes, registers: Operand): void {
    for (const lane of lanes) if (lane) open(this.shadowOf(lane).leeway, registers);
  }

  beforeMeeting(): void {
    this.isOpen = false;
  }

  afterMeeting(lanes: Lanes, meeting: number): void {
    const flow = this.asm.flows.get(instructionBefore(this.machine.pc));
    if (flow?.kind !== "combine" && flow?.kind !== "exchange") return;
    const active = lanes.filter((lane) => lane !== undefined);
    const leeways = active.map((lane) => this.shadowOf(lane).leeway);
    const { result } = flow;
    if (this.unsettled.has(meeting) || (this.isOpen && flow.kind === "combine")) this.openIn(lanes, result);
    else if (flow.kind === "combine") {
      for (let i = 0; i < result.layout.scalars; i++) {
        const { at, layout } = flow.operand;
        const from = at + (layout.scalars > 1 ? i : 0);
        const values = active.map((lane) => lane.read(from, scalarIn(layout)));
        const own = leeways.map((leeway) => leeway[from]);
        const combined = this.floats.ofCooperation(flow, scalarIn(layout), values, own);
        for (const leeway of leeways) leeway[result.at + i] = combined;
      }
    }
  }

  private opens(kind: ReportKind): boolean {
    // Races are known beforehand, and flushing is a matter of accuracy.
    return kind === "out-of-bounds" ? this.latitude.outOfBounds : kind !== "data-race" && kind !== "subnormal";
  }

  private zone(branch: number): Zone {
    const zone = this.zones.get(branch) ?? (branch === RETURNED ? wholeProgram(this.asm) : zoneOf(this.asm, branch));
    this.zones.set(branch, zone);
    return zone;
  }

  /** Opens all that either path from a branch may write, since another run may take the other. */
  private stray(lane: Lane, branch: number): void {
    const shadow = this.shadowOf(lane);
    const isForGood = branch === RETURNED || this.zone(branch).discards;
    const { end, registers, stores, textures, meetings, loads } = this.zone(isForGood ? RETURNED : branch);
    shadow.astray = { end, depth: isForGood ? -1 : lane.returns.length };
    shadow.isFateOpen = isForGood;
    this.isSteered = true;
    this.isSharingSteered ||= loads || stores.length + textures.length > 0;
    for (const [at, count] of registers) shadow.leeway.fill(OPEN, at, at + count);
    for (const meeting of meetings) this.unsettled.add(meeting);
    if (lane.helper) return;
    for (const address of stores) this.contest(lane, address);
    for (const texture of textures) this.contestTexture(lane, texture);
  }

  /** Opens whatever a store may write, when its address is known only as far as the code tells. */
  private contest(lane: Lane, { region, base, offset, layout }: Address): void {
    const { regions } = this.machine;
    const isKnown = this.asm.isConstant(region);
    for (const each of isKnown ? [regions[lane.ints[region]]] : regions) {
      const memory = this.memoryOf(each);
      if (!isKnown || base !== ZERO) memory?.contestFrom(isKnown ? offset >> 1 : 0);
      else for (let at = offset; at < offset + layout.size; at += 2) memory?.contest(at >> 1);
    }
  }

  private contestTexture(lane: Lane, texture: number): void {
    const { images } = this.machine;
    for (const image of this.asm.isConstant(texture) ? [images[lane.ints[texture]]] : images) {
      this.memoryOf(image)?.contestFrom(0);
    }
  }

  /** Whether an address is open. A write to it has then been accounted for. */
  private isAdrift(lane: Lane, address: Address, writes: boolean): boolean {
    const { leeway, astray } = this.shadowOf(lane);
    if (astray) return true;
    if (leeway[address.region] + leeway[address.base] === 0) return false;
    this.isSharingSteered = true;
    // An access out of bounds may go to any part of its buffer.
    if (writes && !lane.helper) this.contest(lane, this.latitude.outOfBounds ? { ...address, offset: 0 } : address);
    return true;
  }

  private transfer(lane: Lane, action: "load" | "store", address: Address, first: number): void {
    const { leeway } = this.shadowOf(lane);
    const memory = this.memoryOf(this.machine.regions[lane.ints[address.region]]);
    const isAdrift = this.isAdrift(lane, address, action === "store");
    const start = lane.ints[address.base] + address.offset;
    let at = first;
    forEachScalar(address.layout, 0, (scalar, distance) => {
      const [location, count] = [(start + distance) >> 1, SCALAR_LAYOUTS[scalar].size >> 1];
      if (action === "load") leeway[at] = isAdrift ? OPEN : (memory?.read(location, count) ?? 0);
      else if (!lane.helper) memory?.write(location, count, isAdrift ? OPEN : leeway[at]);
      at++;
    });
  }

  private atomic(lane: Lane, { address, operands, old }: Flow & { kind: "atomic" }): void {
    const { leeway } = this.shadowOf(lane);
    const memory = this.memoryOf(this.machine.regions[lane.ints[address.region]]);
    const writes = operands.length > 0;
    const isAdrift = this.isAdrift(lane, address, writes);
    const location = (lane.ints[address.base] + address.offset) >> 1;
    const contention = this.latitude.atomicOrder && memory?.foresight.contentionAt(this.machine, location);
    const isOpen = isAdrift || this.isOpen || memory?.read(location, 2);
    leeway[old] = isOpen || (contention && contention !== "none") ? OPEN : 0;
    if (lane.helper || !writes) return;
    if (isOpen || contention === "conflicting" || operands.some((at) => leeway[at])) memory?.write(location, 2, OPEN);
  }

  private accessTexel(lane: Lane, { texture, address, stored, result }: TexelAccess): void {
    const { leeway, astray } = this.shadowOf(lane);
    const memory = this.memoryOf(this.machine.images[lane.ints[texture]]);
    const isAdrift = astray !== undefined || this.isOpen || anyOf(leeway, address) > 0;
    this.isSharingSteered ||= isAdrift && memory !== undefined;
    const { texel } = this;
    const isAtomic = result !== undefined && stored.length > 0;
    const isOpen = isAdrift || (isAtomic && this.latitude.atomicOrder);
    const held = isOpen ? OPEN : texel === undefined ? 0 : (memory?.read(texel, 1) ?? 0);
    if (result) leeway.fill(held, result.at, result.at + result.layout.scalars);
    if (stored.length === 0 || lane.helper) return;
    // The format may round a value that is only a little off to its next step.
    if (isAdrift) this.contestTexture(lane, texture);
    else if (texel !== undefined) {
      const mayBeHalved = this.latitude.floats === "half" && scalarIn(stored[0].layout) === "f32";
      memory?.write(texel, 1, mayBeHalved ? OPEN : anyOf(leeway, stored) || (isAtomic ? held : 0));
    }
  }

  private compute(lane: Lane, flow: Computation, step: Step): void {
    const { leeway, astray } = this.shadowOf(lane);
    const { isOpen, openComponents } = this;
    const again = (): boolean => {
      try {
        step(lane, this.scratch);
        return true;
      } catch (error) {
        if (error instanceof Halt) return false;
        throw error;
      }
    };
    if (astray) open(leeway, flow.result);
    else this.floats.ofComputation(flow, lane, leeway, (i) => isOpen || (openComponents & (1 << i)) !== 0, again);
    const scalar = scalarIn(flow.result.layout);
    this.isSteered ||= (scalar === "i32" || scalar === "u32") && anyOf(leeway, [flow.result]) > 0;
  }
}

function open(leeway: Float64Array, { at, layout }: Operand): void {
  leeway.fill(OPEN, at, at + layout.scalars);
}
