import type { Global, Tree } from "../module.ts";
import { Uses } from "../tree/uses.ts";
import { callGraphOf } from "./call-graph.ts";

/** Each set of two or more resources that one entry point uses, and that are allowed to be the same memory. */
export function aliasGroupsOf(tree: Tree): Global[][] {
  const aliases = tree.globals.filter(({ symbol, group }) => symbol.sharing?.aliased && group !== undefined);
  if (aliases.length < 2) return [];
  const uses = new Uses(tree);
  return callGraphOf(tree).roots.flatMap(({ symbol }) => {
    const reached = uses.reachableFrom(symbol);
    const groups = new Map<string, Global[]>();
    for (const alias of aliases.filter((each) => reached.has(each.symbol))) {
      const slot = `${alias.group} ${alias.binding}`;
      for (const key of alias.symbol.sharing?.aliased === "marked" ? [slot, "marked"] : [slot]) {
        if (!groups.get(key)?.push(alias)) groups.set(key, [alias]);
      }
    }
    return [...groups.values()].filter(({ length }) => length > 1);
  });
}
