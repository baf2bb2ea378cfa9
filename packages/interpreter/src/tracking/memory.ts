import type { RaceDetector } from "../machine/races.ts";
import { OPEN } from "./floats.ts";

/** The leeway of each location of a buffer, a workgroup variable or a texture: two bytes, or a texel. */
export class MemoryLeeway {
  readonly locations: Float64Array;
  /** What an earlier run of the same job found. A read cannot know of a write that races with it and comes later. */
  readonly foresight: RaceDetector;
  /** Where an invocation may have written although it did not, so that a write by another does not settle it. */
  private readonly contested = new Set<number>();
  private contestedFrom = Infinity;

  constructor(size: number, foresight: RaceDetector) {
    this.locations = new Float64Array(size);
    this.foresight = foresight;
    this.reset();
  }

  reset(): void {
    this.locations.fill(0);
    this.contested.clear();
    this.contestedFrom = Infinity;
    for (const location of this.foresight.racy ?? []) this.contest(location);
  }

  read(first: number, count: number): number {
    return Math.max(this.locations[first], this.locations[first + count - 1]);
  }

  write(first: number, count: number, leeway: number): void {
    for (let at = first; at < first + count; at++) {
      this.locations[at] = at >= this.contestedFrom || this.contested.has(at) ? OPEN : leeway;
    }
  }

  contest(location: number): void {
    this.contested.add(location);
    this.locations[location] = OPEN;
  }

  /** For a write that may have gone to any location from this one on. */
  contestFrom(first: number): void {
    if (first < this.contestedFrom) this.locations.fill(OPEN, first);
    this.contestedFrom = Math.min(this.contestedFrom, first);
  }
}
