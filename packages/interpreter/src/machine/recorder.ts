/** Keeps what one chosen invocation computed. */

import { type PlainValue, plainIn } from "../calls/plain-values.ts";
import { RunError, type Site } from "../outcome.ts";
import type { Operand } from "./assembler.ts";
import type { Lane } from "./lane.ts";

/** A value that the traced invocation gave to a name, returned, or branched on. */
export interface TraceEntry extends Site {
  /** What was declared or assigned, such as `lights[2].color`, or else `return`, `if` or `switch`. */
  readonly name: string;
  readonly value: PlainValue;
}

/** A loop that never ends must not fill the memory before it runs out of fuel. */
export const MOST_SCALARS_TRACED = 1_000_000;

export class Recorder {
  /** Their places are still the origins of instructions. */
  readonly entries: { readonly origin: number; readonly name: string; readonly value: PlainValue }[] = [];
  /** The index of the invocation among those that are now running, or -1. */
  index = -1;
  private scalars = 0;
  private readonly id: readonly number[];

  /** `extent` is the number of invocations along each axis. */
  constructor(wanted: unknown, extent: readonly number[]) {
    const id = [wanted].flat() as number[];
    const fits = (each: number, axis: number): boolean => Number.isInteger(each) && each >= 0 && each < extent[axis];
    if (id.length === 0 || !id.every(fits)) {
      throw new RunError(
        "job",
        `'trace' must name one of the ${extent.join(" x ")} invocations, counting from 0, but is ${JSON.stringify(wanted)}`,
      );
    }
    this.id = extent.map((_, axis) => id[axis] ?? 0);
  }

  /** Is told of each group of invocations before it runs, by its place among groups of this size. */
  enter(group: readonly number[], size: readonly number[]): void {
    const local = this.id.map((each, axis) => each - group[axis] * size[axis]);
    const isInside = local.every((each, axis) => each >= 0 && each < size[axis]);
    this.index = isInside ? local.reduceRight((index, each, axis) => index * size[axis] + each) : -1;
  }

  record(lane: Lane, origin: number, name: string, { at, layout }: Operand): void {
    if (this.scalars > MOST_SCALARS_TRACED) return;
    this.scalars += layout.scalars;
    const isCut = this.scalars > MOST_SCALARS_TRACED;
    this.entries.push(isCut ? { origin, name: "…", value: null } : { origin, name, value: plainIn(lane, at, layout) });
  }
}
