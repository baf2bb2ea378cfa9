import {
  make,
  mapShared,
  moduleWith,
  nodeWith,
  pointerTo,
  Rewriter,
  type Rules,
  requireKnownRules,
  type Sym,
  storedType,
  type Tree,
  type Type,
  type ValueOf,
  type Variable,
  valueType,
  withBody,
} from "@nanoshade/ir";

/**
 * Gives a new type to each global, parameter and `let` for which `change` returns one, and carries that through
 * their uses. For a variable or a pointer, `change` is asked about what it points to. `rules` then mend the
 * operations that the new types do not suit.
 */
export function retype(tree: Tree, change: (type: Type) => Type | undefined, rules: Rules = {}): Tree {
  // A tree with nothing to change never reaches the rewriter.
  requireKnownRules(rules);
  const replacements = new Map<Sym, Sym>();
  const replace = <Holder extends { readonly symbol: Sym }>(holder: Holder): Holder => {
    const { type } = holder.symbol;
    const changed = change(type.kind === "pointer" ? type.element : type);
    if (!changed) return holder;
    const newType = type.kind === "pointer" ? pointerTo(changed, type.space, type.access) : changed;
    const symbol = holder.symbol.with({ type: newType });
    replacements.set(holder.symbol, symbol);
    return { ...holder, symbol };
  };
  const globals = mapShared(tree.globals, replace);
  const headers = mapShared(tree.functions, (fn) => {
    const parameters = mapShared(fn.parameters, replace);
    return parameters === fn.parameters ? fn : { ...fn, parameters };
  });
  if (replacements.size === 0) return tree;

  const reuse = (use: Variable | ValueOf) => {
    const symbol = replacements.get(use.op);
    return symbol && make.reuse(use, symbol);
  };
  const rewriter = new Rewriter({
    variable: reuse,
    value: reuse,
    load: (load) =>
      change(load.type) ? nodeWith(load, { type: valueType(storedType(load.args[0].type)) }) : undefined,
    let(statement) {
      const { symbol } = replace({ symbol: statement.op });
      return symbol === statement.op ? undefined : nodeWith(statement, { op: symbol });
    },
    ...rules,
  });
  const functions = mapShared(headers, (fn) => withBody(fn, rewriter.visitBlock(fn.body)));
  return moduleWith(tree, { globals, functions });
}
