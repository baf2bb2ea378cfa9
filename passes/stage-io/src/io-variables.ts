/** Makes, unmakes and fills the variables of inputs and outputs. */

import {
  Behavior,
  Builder,
  behaviorOf,
  type Global,
  globalOf,
  type PointerType,
  pointerTo,
  rewriteBlock,
  type StageIo,
  stageIo,
  storedType,
  type TreeFunction,
  type Type,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { type IoVariable, type Move, retyped } from "@nanoshade/transform";

/** A new variable in the same space as another. */
export function ioVariableBeside({ symbol }: Global, name: string, type: Type, io: StageIo): IoVariable {
  const pointer = pointerTo(type, (symbol.type as PointerType).space);
  return globalOf(symbol.with({ name, type: pointer }), {}, stageIo(io)) as IoVariable;
}

/** Cuts a variable off from the other stages. */
export function madePrivate(global: Global): Move & { readonly global: Global } {
  const { name, initializer } = global;
  return {
    global: globalOf(retyped(global, pointerTo(storedType(global.symbol.type), "private")).symbol, {
      name,
      initializer,
    }),
  };
}

/** Adds statements at the start of an entry point, and wherever it returns. */
export function surrounded(
  fn: TreeFunction,
  onEntry: (b: Builder) => void,
  onExit: (b: Builder) => void,
): TreeFunction {
  const b = new Builder();
  b.span = fn.symbol.span;
  const body = rewriteBlock(fn.body, { return: (_, inner) => void onExit(inner) });
  const ending = behaviorOf(body) & Behavior.Next ? b.block(() => onExit(b)).args : [];
  return withBody(fn, withArgs(body, [...b.block(() => onEntry(b)).args, ...body.args, ...ending]));
}
