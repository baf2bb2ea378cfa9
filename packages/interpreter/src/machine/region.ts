import { type Lane, narrowHalf, widenHalf } from "./lane.ts";
import type { Machine } from "./machine.ts";
import { Access, type RaceDetector } from "./races.ts";

/** Memory that invocations share, addressed by the byte: a buffer, the immediate data or a workgroup variable. */
export class Region {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** For a workgroup variable that needs it, 1 for each two bytes that are unspecified. A buffer never holds such a value. */
  readonly unset: Uint8Array | undefined;
  readonly races: RaceDetector | undefined;
  readonly writable: boolean;
  /** The view, if accesses need no tracking. */
  readonly plain: DataView | undefined;

  constructor(bytes: Uint8Array, writable = false, races?: RaceDetector, unset?: Uint8Array) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.unset = unset;
    this.races = races;
    this.writable = writable;
    this.plain = races || unset ? undefined : this.view;
  }

  load(machine: Machine, lane: Lane, to: number, offset: number, size: number, access: Access = Access.read): void {
    const { view, unset } = this;
    lane.ints[to] = size === 4 ? view.getInt32(offset, true) : widenHalf(view.getUint16(offset, true));
    lane.unset[to] = unset === undefined ? 0 : unset[offset >> 1];
    this.races?.access(machine, lane, offset >> 1, access, size >> 1);
  }

  store(machine: Machine, lane: Lane, from: number, offset: number, size: number, access: Access = Access.write): void {
    if (lane.helper) return;
    const { view, unset } = this;
    if (!this.writable) machine.trap("a buffer that is read-only is written to");
    if (unset !== undefined) unset[offset >> 1] = unset[(offset + size - 1) >> 1] = lane.unset[from];
    else if (lane.unset[from]) machine.trapUnset("is written to a buffer");
    if (size === 4) view.setInt32(offset, lane.ints[from], true);
    else view.setUint16(offset, narrowHalf(lane.ints[from]), true);
    this.races?.access(machine, lane, offset >> 1, access, size >> 1);
  }
}
