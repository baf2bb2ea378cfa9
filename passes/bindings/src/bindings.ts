import {
  type BindingRequest,
  type BindingSlot,
  type Global,
  globalOf,
  movedBindings,
  type PointerType,
  type Tree,
} from "@nanoshade/ir";
import { type Context, SourceError } from "@nanoshade/pipeline";
import type { BindingOptions } from "./options.ts";

/** Small numbers make cheaper keys than text. */
export function slotKey({ group = -1, binding = 0 }: Partial<BindingSlot>): number | string {
  return group < 1024 && binding >= 0 && binding < 65536 ? group * 65536 + binding : `${group} ${binding}`;
}

/** What a bind group layout says of a resource. Stages can share a binding only if this is the same for both. */
export function describeResource({ space, access, element }: PointerType): string {
  return space === "handle" ? element.name : space === "storage" && access === "read" ? "read-only-storage" : space;
}

/** A resource at the binding of another. */
export const boundLike = (global: Global, { group, binding }: Global): Global =>
  globalOf(global.symbol, { ...global, group, binding });

const isNumbered = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < 2 ** 32;

/** Whether what a caller gave has a group and a binding that a shader can name. */
export const isSlot = (slot: BindingSlot | undefined): boolean =>
  !!slot && isNumbered(slot.group) && isNumbered(slot.binding);

/** Hands out bindings that nothing in a module has, and records each. */
export class BindingAllocator {
  private readonly context: Context<BindingOptions>;
  private readonly holders: Map<number | string, Global>;
  /** Where the last search that passed each binding ended, so that a long run of them is not walked twice. */
  private readonly shortcuts = new Map<number | string, number>();

  constructor({ globals }: Tree, context: Context<BindingOptions>) {
    this.context = context;
    this.holders = new Map(globals.map((global) => [slotKey(global), global]));
  }

  /** Moves a resource to the binding that the caller chooses, or else the first that is free, going by `step` from the `usual` one. */
  allocate(
    global: Global,
    reason: BindingRequest["reason"],
    usual: BindingSlot,
    step: number,
    chosen?: BindingSlot,
  ): Global {
    const { name, group, binding = 0, symbol } = global;
    const from = group === undefined ? undefined : { group, binding };
    const request: BindingRequest = { name, reason, type: describeResource(symbol.type as PointerType), from };
    const given = this.context.options.chooseBinding?.(request) ?? chosen;
    const to = given ? { group: given.group, binding: given.binding } : this.firstFree(usual, step);
    const holder = this.holders.get(slotKey(to));
    const problem = isSlot(to) ? holder && `'${holder.name}' is there` : "there is no such place";
    if (problem)
      throw new SourceError(
        "binding",
        `'${name}' cannot go to group ${to.group}, binding ${to.binding}: ${problem}`,
        symbol.span,
      );
    // Each entry point has its own push constants, so they can all have one binding.
    if (from) this.holders.set(slotKey(to), global);
    this.context.record(movedBindings, { name, reason, type: request.type, from, to });
    return globalOf(symbol, { name, group: to.group, binding: to.binding });
  }

  private firstFree(start: BindingSlot, step: number): BindingSlot {
    const slot = { ...start };
    const passed: (number | string)[] = [];
    for (let key = slotKey(slot); this.holders.has(key); key = slotKey(slot)) {
      passed.push(key);
      slot.binding = this.shortcuts.get(key) ?? slot.binding + step;
    }
    for (const key of passed) this.shortcuts.set(key, slot.binding);
    return slot;
  }
}
