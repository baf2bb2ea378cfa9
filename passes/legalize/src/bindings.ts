import {
  type BindingRequest,
  type BindingSlot,
  type Global,
  movedBindings,
  type PointerType,
  type Tree,
} from "@nanoshade/ir";
import { type Context, SourceError } from "@nanoshade/pipeline";
import type { LegalizeOptions } from "./options.ts";

export const slotKey = ({ group, binding }: Partial<BindingSlot>): string => `${group} ${binding}`;

function describeResource({ space, access, element }: PointerType): string {
  return space === "handle" ? element.name : space === "storage" && access === "read" ? "read-only-storage" : space;
}

const isNumbered = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < 2 ** 32;

/** Hands out bindings that nothing in a module has, and records each. */
export class BindingAllocator {
  private readonly context: Context<LegalizeOptions>;
  private readonly holders: Map<string, Global>;

  constructor({ globals }: Tree, context: Context<LegalizeOptions>) {
    this.context = context;
    this.holders = new Map(globals.map((global) => [slotKey(global), global]));
  }

  /** The binding that the caller chooses, or else the first that is free, going by `step` from the `usual` one. */
  allocate(
    global: Global,
    reason: BindingRequest["reason"],
    usual: BindingSlot,
    step: number,
    chosen?: BindingSlot,
  ): BindingSlot {
    const { name, group, binding = 0, symbol } = global;
    const from = group === undefined ? undefined : { group, binding };
    const request: BindingRequest = { name, reason, type: describeResource(symbol.type as PointerType), from };
    const given = this.context.options.chooseBinding?.(request) ?? chosen;
    const to = { group: (given ?? usual).group, binding: (given ?? usual).binding };
    while (!given && this.holders.has(slotKey(to))) to.binding += step;
    const holder = this.holders.get(slotKey(to));
    const problem = holder
      ? `'${holder.name}' is there`
      : isNumbered(to.group) && isNumbered(to.binding)
        ? undefined
        : "there is no such place";
    if (problem)
      throw new SourceError("binding", `'${name}' cannot go to group ${to.group}, binding ${to.binding}: ${problem}`);
    // Each entry point has its own push constants, so they can all have one binding.
    if (from) this.holders.set(slotKey(to), global);
    this.context.record(movedBindings, { ...request, to });
    return to;
  }
}
