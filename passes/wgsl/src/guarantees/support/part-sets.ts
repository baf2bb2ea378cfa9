import { memoryOf, type SharedAccess } from "./accesses.ts";
import type { Part } from "./parts.ts";

/** Past this many, parts share bits. That can only refuse more, and it keeps the analyses linear. */
export const MAX_PARTS = 256;

/** Sets of parts, as bits. */
export class PartSets {
  private readonly bits = new Map<Part, bigint>();
  private readonly byMemory = new Map<number, bigint>();

  constructor(accesses: Iterable<SharedAccess>) {
    for (const { parts } of accesses) {
      for (const part of parts.filter((each) => !this.bits.has(each))) {
        const [bit, memory] = [1n << BigInt(this.bits.size % MAX_PARTS), memoryOf(part.variable)];
        this.bits.set(part, bit);
        this.byMemory.set(memory, this.inMemory(memory) | bit);
      }
    }
  }

  of(parts: readonly Part[]): bigint {
    return parts.reduce((set, part) => set | (this.bits.get(part) as bigint), 0n);
  }

  where(test: (part: Part) => boolean): bigint {
    return this.of([...this.bits.keys()].filter(test));
  }

  inMemory(semantics: number): bigint {
    let set = 0n;
    for (const [memory, bits] of this.byMemory) if (semantics & memory) set |= bits;
    return set;
  }
}
