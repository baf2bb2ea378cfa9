import {
  make,
  mapShared,
  moduleWith,
  pointerTo,
  Rewriter,
  type Rules,
  requireKnownRules,
  Sym,
  type Tree,
  type Type,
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
    const { kind, name, type, span, relaxed, sharing } = holder.symbol;
    const changed = change(type.kind === "pointer" ? type.element : type);
    if (!changed) return holder;
    const newType = type.kind === "pointer" ? pointerTo(changed, type.space, type.access) : changed;
    const symbol = new Sym(kind, name, newType, span, relaxed, sharing);
    replacements.set(holder.symbol, symbol);
    return { ...holder, symbol };
  };
  const globals = mapShared(tree.globals, replace);
  const headers = mapShared(tree.functions, (fn) => {
    const parameters = mapShared(fn.parameters, replace);
    return parameters === fn.parameters ? fn : { ...fn, parameters };
  });
  if (replacements.size === 0) return tree;

  const reuse = ({ op, span }: { op: Sym; span: number }) => {
    const symbol = replacements.get(op);
    return symbol && make.use(symbol, span);
  };
  const rewriter = new Rewriter({
    variable: reuse,
    value: reuse,
    load: ({ args: [pointer], type, span }) => (change(type) ? make.load(pointer, span) : undefined),
    let({ op, args, span }) {
      const { symbol } = replace({ symbol: op });
      return symbol === op ? undefined : make.statement("let", symbol, args, span);
    },
    ...rules,
  });
  const functions = mapShared(headers, (fn) => withBody(fn, rewriter.visitBlock(fn.body)));
  return moduleWith(tree, { globals, functions });
}
