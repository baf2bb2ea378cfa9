import { Immer } from "immer";
import type { Annotations } from "./annotations.ts";
import type { FunctionHeader, Module } from "./module.ts";
import type { Sym } from "./symbol.ts";
import type { Node } from "./tree/node.ts";
import type { Type } from "./types/type.ts";

/** A module that can be written to. Nodes, types, symbols and annotations stay as they are: replace them whole. */
export type Draft<T> = T extends Node | Type | Sym | Annotations
  ? T
  : T extends object
    ? { -readonly [Key in keyof T]: Draft<T[Key]> }
    : T;

// Freezing would cost a walk of the module on every edit. The runner does it under verification.
const immer = new Immer({ autoFreeze: false });

/**
 * Makes a sparse edit at module scope, such as moving a binding, by assigning to an immer draft.
 * The module itself is not changed, and what the edit leaves alone is shared.
 */
export function edit<M extends Module<FunctionHeader>>(module: M, change: (draft: Draft<M>) => void): M {
  return immer.produce(module, (draft) => void change(draft as unknown as Draft<M>));
}
