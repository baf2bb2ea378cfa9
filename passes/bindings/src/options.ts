import type { BindingRequest, BindingSlot } from "@nanoshade/ir";

/** Where resources go that cannot stay where they are. The default bindings do not depend on the module, so that stages agree. */
export interface BindingOptions {
  /** What push constants become. `buffer`, the default, is `uniform` if every browser allows their layout there. */
  readonly pushConstants?: "buffer" | "uniform" | "storage" | "immediate";
  /** Where that buffer is bound: group 0, binding 999, unless given. */
  readonly pushConstantBinding?: BindingSlot;
  /** What is added to the binding of a sampler or an alias that must move: 500, unless given. */
  readonly bindingShift?: number;
  /** Chooses where a resource goes. If it gives nothing, the two options above decide. */
  readonly chooseBinding?: (request: BindingRequest) => BindingSlot | undefined;
}

/** A resource, as a function that remaps bindings is told of it. */
export interface BoundResource extends BindingSlot {
  readonly name: string;
  /** As in `BindingRequest`. */
  readonly type: string;
}

/** What `remap-bindings` takes. */
export interface RemapOption {
  /** A table of moves, which are made all at once, or a function. What neither gives a place stays where it is. */
  readonly remap?:
    | readonly { readonly from: BindingSlot; readonly to: BindingSlot }[]
    | ((resource: BoundResource) => BindingSlot | undefined);
}
