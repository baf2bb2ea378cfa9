import { type Graph, Sym, type Tree } from "@nanoshade/ir";
import { Transplanter } from "./transplanter.ts";

/**
 * Puts what `change` gives in place of each symbol, where it is declared and wherever it is used. This is how a symbol
 * that is in use gains or loses an annotation. `change` is asked once about each symbol, and must keep its kind and its
 * type. The module comes back the same if every symbol does.
 */
export function mapSymbols<M extends Tree | Graph>(module: M, change: (symbol: Sym) => Sym | undefined): M {
  let isChanged = false;
  const symbol = (old: Sym): Sym => {
    const changed = change(old) ?? old;
    if (!(changed instanceof Sym) || changed.kind !== old.kind || changed.type !== old.type)
      throw new TypeError(`mapSymbols needs a symbol of the same kind and type in place of '${old.name}'`);
    isChanged ||= changed !== old;
    return changed;
  };
  const copy = new Transplanter({ replaced: new Map(), symbol }).module(module);
  return isChanged ? copy : module;
}
