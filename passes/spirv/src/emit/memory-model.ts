/** The operands that say how memory is shared. In Vulkan's memory model they stand on each access. */

import { type Expression, type MemoryScope, type PointerType, rootOf, type Sharing, type Sym } from "@nanoshade/ir";
import { Capability, ImageOperands, MemoryAccess, Scope } from "@nanoshade/spirv-format";
import type { VariableEmitter } from "./variables.ts";

const SCOPES: Readonly<Record<MemoryScope, number>> = {
  invocation: Scope.Invocation,
  subgroup: Scope.Subgroup,
  workgroup: Scope.Workgroup,
  "queue-family": Scope.QueueFamily,
  device: Scope.Device,
};

export function scopeId(module: VariableEmitter, scope: MemoryScope): number {
  if (scope === "device" && module.hasVulkanMemoryModel) module.writer.require(Capability.VulkanMemoryModelDeviceScope);
  return module.u32(SCOPES[scope]);
}

/** The bits of one kind of mask. */
interface Mask {
  readonly volatile: number;
  readonly nonPrivate: number;
  readonly available: number;
  readonly visible: number;
}

const POINTER: Mask = {
  volatile: MemoryAccess.Volatile,
  nonPrivate: MemoryAccess.NonPrivatePointer,
  available: MemoryAccess.MakePointerAvailable,
  visible: MemoryAccess.MakePointerVisible,
};

const TEXEL: Mask = {
  volatile: ImageOperands.VolatileTexel,
  nonPrivate: ImageOperands.NonPrivateTexel,
  available: ImageOperands.MakeTexelAvailable,
  visible: ImageOperands.MakeTexelVisible,
};

function operandsFor(module: VariableEmitter, sharing: Sharing, mask: Mask, isWrite: boolean): number[] {
  const bits = (sharing.volatile ? mask.volatile : 0) | (sharing.nonPrivate ? mask.nonPrivate : 0);
  if (!sharing.coherent) return bits === 0 ? [] : [bits];
  return [bits | mask.nonPrivate | (isWrite ? mask.available : mask.visible), scopeId(module, sharing.coherent)];
}

/** What follows the operands of a load or a store through a pointer. */
export function memoryOperands(module: VariableEmitter, pointer: Expression, isWrite: boolean): number[] {
  const sharing = (rootOf(pointer).op as Sym).sharing ?? {};
  const { space } = pointer.type as PointerType;
  if (space === "handle") return [];
  if (!module.hasVulkanMemoryModel) return sharing.volatile ? [MemoryAccess.Volatile] : [];
  // Elsewhere that goes without saying, so the code that passes add relies on it.
  const coherent = space === "workgroup" ? "workgroup" : sharing.coherent;
  return operandsFor(module, { ...sharing, coherent }, POINTER, isWrite);
}

/** What follows the coordinates of a read of a storage image, or the texel of a write. */
export function texelOperands(module: VariableEmitter, texture: Expression, isWrite: boolean): number[] {
  const { sharing } = (texture.kind === "load" ? texture.args[0] : texture).op as Sym;
  return sharing && module.hasVulkanMemoryModel ? operandsFor(module, sharing, TEXEL, isWrite) : [];
}
