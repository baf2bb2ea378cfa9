/**
 * Finds how each resource is shared. SPIR-V says that of a variable, of a member, of a parameter or of one access. It
 * is always sound to promise more, so each variable gets all that is said of any of them.
 */

import { MEMORY_SCOPES, type MemoryScope, type Sharing } from "@nanoshade/ir";
import { Decoration, ImageOperands, MemoryAccess, Op } from "@nanoshade/spirv-format";
import { type Decorations, decorationIn, isDecorated } from "./annotations.ts";
import type { Lifter } from "./lifter.ts";
import { hasResult } from "./operands.ts";
import { NEEDS_VULKAN_MODEL, scopeAt } from "./ordering.ts";
import { Use } from "./usage.ts";

/** These are noted beside the `Use` bits, and so spread from a parameter to what it is given. */
const Shared = { Volatile: 1 << 4, NonPrivate: 1 << 5, Aliased: 1 << 6, SharesBinding: 1 << 7 } as const;

/** The bit for coherence within the narrowest scope. Those for the wider ones follow it. */
const FIRST_COHERENT = 8;

const coherentBit = (scope: MemoryScope): number => 1 << (FIRST_COHERENT + MEMORY_SCOPES.indexOf(scope));

const DECORATIONS = [
  [Decoration.Coherent, coherentBit("queue-family")],
  [Decoration.Volatile, Shared.Volatile],
  [Decoration.Aliased, Shared.Aliased],
] as const;

const bitsOf = (decorations: Decorations): number =>
  DECORATIONS.reduce((bits, [decoration, bit]) => (isDecorated(decorations, decoration) ? bits | bit : bits), 0);

const countBits = (mask: number): number => (mask === 0 ? 0 : 1 + countBits(mask & (mask - 1)));

export class SharingFinder {
  private readonly r: Lifter;
  /** Everything that is said of anything, which a parameter must allow for. */
  private all = 0;

  constructor(r: Lifter) {
    this.r = r;
  }

  /** Constants must have been read. */
  noteAll(): void {
    const { r } = this;
    for (const at of r.qualifiedAccesses) this.noteAccess(at);
    if (DECORATIONS.some(([decoration]) => r.decorationsSeen.has(decoration))) this.noteDecorations();
  }

  /** Notes the resources that can be written, or read, as another variable at their binding. */
  noteSharedBindings(resources: readonly number[]): void {
    const { r } = this;
    const bySlot = new Map<string, number[]>();
    for (const id of resources) {
      const decorations = r.decorationsOf(id);
      const slot = `${decorationIn(decorations, Decoration.DescriptorSet) ?? 0} ${decorationIn(decorations, Decoration.Binding)}`;
      if (!bySlot.get(slot)?.push(id)) bySlot.set(slot, [id]);
    }
    for (const ids of bySlot.values()) {
      if (ids.length < 2 || !ids.some((id) => r.usage.of(id) & Use.Write)) continue;
      for (const id of ids) this.note(id, Shared.SharesBinding);
    }
  }

  ofVariable(id: number): Sharing | undefined {
    return sharingFrom(this.r.usage.of(id));
  }

  ofParameter(): Sharing | undefined {
    return sharingFrom(this.all);
  }

  private note(id: number, bits: number): void {
    if (bits !== 0) this.r.usage.note(id, bits);
    this.all |= bits;
  }

  private noteDecorations(): void {
    const { r } = this;
    // For a type, what is said of the members in it.
    const inTypes = new Map<number, number>();
    const inType = (id: number): number => inTypes.get(id) ?? 0;
    for (const at of r.declarations) {
      const opcode = r.seek(at);
      if (opcode === Op.Variable) this.note(r.id(1), bitsOf(r.decorationsOf(r.id(1))) | inType(r.id(0)));
      else if (opcode === Op.TypePointer) inTypes.set(r.id(0), inType(r.id(2)));
      else if (opcode === Op.TypeArray || opcode === Op.TypeRuntimeArray) inTypes.set(r.id(0), inType(r.id(1)));
      else if (opcode === Op.TypeStruct) {
        let bits = 0;
        for (let i = 1; i < r.operandCount; i++) bits |= bitsOf(r.memberDecorations(r.id(0), i - 1)) | inType(r.id(i));
        inTypes.set(r.id(0), bits);
      }
    }
    for (const { parameters } of r.functions.values()) {
      for (const at of parameters) this.note(r.words[at + 2], bitsOf(r.decorationsOf(r.words[at + 2])));
    }
  }

  private noteAccess(at: number): void {
    const { r } = this;
    const opcode = r.words[at] & 0xffff;
    r.seek(at, hasResult(opcode) ? 2 : 0);
    if (opcode === Op.ImageRead || opcode === Op.ImageWrite) this.noteTexelOperands(opcode === Op.ImageRead ? 2 : 3);
    else {
      // A copy has one set of operands for both of its pointers, or a set for each.
      let position = opcode === Op.Load ? 1 : 2;
      while (position < r.operandCount) position = this.noteMemoryOperands(position, opcode === Op.CopyMemory ? 2 : 1);
    }
  }

  /** Gives the position after the operands. */
  private noteMemoryOperands(position: number, pointers: number): number {
    const { r } = this;
    const mask = r.operand(position);
    r.requireAcceptedBits("MemoryAccess", mask);
    const firstScope = position + (mask & MemoryAccess.Aligned ? 2 : 1);
    const scopes = countBits(mask & (MemoryAccess.MakePointerAvailable | MemoryAccess.MakePointerVisible));
    const bits = this.accessBits(
      mask & MemoryAccess.Volatile,
      mask & MemoryAccess.NonPrivatePointer,
      firstScope,
      scopes,
    );
    for (let i = 0; i < pointers; i++) this.note(r.id(i), bits);
    return firstScope + scopes;
  }

  private noteTexelOperands(position: number): void {
    const { r } = this;
    const mask = r.operand(position);
    // Of the operands that these instructions can have, the scopes are the last.
    const scopes = countBits(mask & (ImageOperands.MakeTexelAvailable | ImageOperands.MakeTexelVisible));
    const [isVolatile, isNonPrivate] = [mask & ImageOperands.VolatileTexel, mask & ImageOperands.NonPrivateTexel];
    this.note(r.id(0), this.accessBits(isVolatile, isNonPrivate, r.operandCount - scopes, scopes));
  }

  private accessBits(isVolatile: number, isNonPrivate: number, firstScope: number, scopes: number): number {
    const { r } = this;
    if ((isNonPrivate || scopes > 0) && !r.hasVulkanMemoryModel) throw r.malformed(NEEDS_VULKAN_MODEL);
    let bits = (isVolatile ? Shared.Volatile : 0) | (isNonPrivate ? Shared.NonPrivate : 0);
    for (let i = 0; i < scopes; i++) bits |= coherentBit(scopeAt(r, firstScope + i));
    return bits;
  }
}

function sharingFrom(bits: number): Sharing | undefined {
  if (bits < Shared.Volatile) return undefined;
  return {
    coherent: MEMORY_SCOPES.findLast((scope) => bits & coherentBit(scope)),
    nonPrivate: (bits & Shared.NonPrivate) !== 0,
    volatile: (bits & Shared.Volatile) !== 0,
    aliased: bits & Shared.Aliased ? "marked" : bits & Shared.SharesBinding ? "binding" : undefined,
  };
}
