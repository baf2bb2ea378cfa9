/** Adding declarations to a Tree or a Graph. */

import { type KeysOf, requireKnownKeys, SourceError } from "@nanoshade/pipeline";
import { type AnyFunction, callsOf } from "./analysis/call-graph.ts";
import type { BindingSlot } from "./ledgers.ts";
import { globalOf, type Module, moduleWith } from "./module.ts";
import type { Sym } from "./symbol.ts";

type AnyModule = Module<AnyFunction>;

/** The names of entry points and overrides are how the host finds them, so what is added must give way. */
function freeName({ functions, globals, overrides, constants, structs }: AnyModule, wanted: string): string {
  const taken = new Set([functions, globals, overrides, constants, structs].flat().map(({ name }) => name));
  let name = wanted;
  for (let i = 1; taken.has(name); i++) name = `${wanted}_${i}`;
  return name;
}

function calleesFirst<Fn extends AnyFunction>(functions: readonly Fn[]): Fn[] {
  const bySymbol = new Map(functions.map((fn) => [fn.symbol, fn]));
  const [entered, placed] = [new Set<Fn>(), new Set<Fn>()];
  const place = (fn: Fn | undefined): void => {
    if (!fn || placed.has(fn)) return;
    if (entered.has(fn)) throw new TypeError(`'${fn.name}' would call itself, and shaders have no recursion`);
    entered.add(fn);
    for (const callee of callsOf(fn)) place(bySymbol.get(callee));
    placed.add(fn);
  };
  functions.forEach(place);
  return [...placed];
}

/**
 * The module with one more function, which comes after those that it calls and before those that call it. It is renamed
 * if its name is taken. A module that already has a function with its symbol comes back as it is.
 */
export function addFunction<M extends AnyModule>(module: M, fn: M["functions"][number]): M {
  if (module.functions.some(({ symbol }) => symbol === fn.symbol)) return module;
  const name = freeName(module, fn.name);
  const functions = calleesFirst([...module.functions, name === fn.name ? fn : { ...fn, name }]);
  return moduleWith<AnyModule>(module, { functions }) as M;
}

const SLOT_KEYS: KeysOf<BindingSlot> = { group: true, binding: true };

/** The lowest binding of a group that no variable of the module has. */
export function freeSlot({ globals }: AnyModule, group = 0): BindingSlot {
  const taken = new Set(globals.filter((global) => global.group === group).map(({ binding }) => binding));
  let binding = 0;
  while (taken.has(binding)) binding++;
  return { group, binding };
}

/**
 * The module with one more buffer, texture or sampler, at `freeSlot(module)` unless a slot is given. If the shader has
 * something there already, that is an error in the shader.
 */
export function addBinding<M extends AnyModule>(module: M, symbol: Sym, slot: BindingSlot = freeSlot(module)): M {
  const { kind, name, type } = symbol;
  if (kind !== "global" || type.kind !== "pointer" || !["uniform", "storage", "handle"].includes(type.space))
    throw new TypeError(`'${name}' cannot be bound: it must be a global in the uniform, storage or handle space`);
  requireKnownKeys(slot, SLOT_KEYS, "a slot", "field");
  const { group, binding } = slot;
  if (![group, binding].every((each) => Number.isInteger(each) && each >= 0))
    throw new TypeError(`the group and the binding of '${name}' must be whole numbers`);
  const rival = module.globals.find((global) => global.group === group && global.binding === binding);
  if (rival) {
    const message = `'${rival.name}' is at @group(${group}) @binding(${binding}), where '${name}' is to go`;
    throw new SourceError("binding", message, rival.symbol.span);
  }
  const globals = [...module.globals, globalOf(symbol, { name: freeName(module, name), group, binding })];
  return moduleWith<AnyModule>(module, { globals }) as M;
}
