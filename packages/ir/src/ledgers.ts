/** What the host must know about a shader that was ported. Passes record it, and `compile` returns it. */
import type { Ledger } from "@nanoshade/pipeline";

/** A `@group` and a `@binding`. */
export interface BindingSlot {
  readonly group: number;
  readonly binding: number;
}

/** A resource that cannot stay where the source has it. */
export interface BindingRequest {
  readonly name: string;
  /**
   * - `sampler`: it shared its binding with a texture, as the half of a combined image-sampler does.
   * - `alias`: it shared its binding with another resource, and must be given the same one.
   * - `push-constants`: it is the buffer that stands for them.
   */
  readonly reason: "sampler" | "alias" | "push-constants";
  /** The name of its type, such as `sampler_comparison`. For a buffer, `uniform`, `storage` or `read-only-storage`. */
  readonly type: string;
  /** Push constants had none. */
  readonly from: BindingSlot | undefined;
}

/** A resource, and where it must now be bound. */
export interface MovedBinding extends Omit<BindingRequest, "reason"> {
  /** That of a `BindingRequest`, or `remapped` if the caller asked `remap-bindings` to move it. */
  readonly reason: BindingRequest["reason"] | "remapped";
  readonly to: BindingSlot;
}

/** Records every binding that moved or was added. */
export const movedBindings: Ledger<MovedBinding> = { name: "moved bindings" };

/** A specialization constant that can no longer be set, because the length of an array depends on it. */
export interface FixedOverride {
  readonly name: string;
  readonly specId: number;
  readonly value: number;
}

/** Records the specialization constants that can no longer be set. */
export const fixedOverrides: Ledger<FixedOverride> = { name: "fixed overrides" };

/** A specialization constant that became an override. */
export interface OfferedOverride {
  readonly name: string;
  readonly specId: number;
  /**
   * Its key in a pipeline's `constants`. It is `specId`, unless that is too large or another override has it. Once all
   * 65,536 ids are taken there is none, and the name is the key.
   */
  readonly id: number | undefined;
  readonly type: string;
}

/** Records the specialization constants that became overrides. */
export const offeredOverrides: Ledger<OfferedOverride> = { name: "offered overrides" };
