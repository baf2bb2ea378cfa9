import {
  Allowance,
  definePass,
  type Expression,
  FACTS,
  Has,
  rewrite,
  rootOf,
  type Sym,
  sizeOf,
  walkWhere,
} from "@nanoshade/ir";

/**
 * Later passes need to see which variable a pointer points into, and by which path. So a pointer is written out at
 * each use, and only its indices are evaluated where it was declared.
 *
 * Before: `let p = &a[i + 1]; i = 0; *p = 5;`
 * After:  `let t = i + 1; i = 0; a[t] = 5;`
 */
export const inlinePointerLets = definePass({
  name: "inline-pointer-lets",
  summary: "Writes out a pointer held in a let at each of its uses",
  removes: ["pointer-let"],
  introduces: ["local-declaration", "pointer-argument"],
  run(tree) {
    if (!FACTS["pointer-let"].holds(tree)) return tree;
    const used = new Set<unknown>();
    for (const { body } of tree.functions)
      walkWhere(body, Has.PointerLet, ({ kind, op }) => kind === "value" && used.add(op));
    const pointers = new Map<Sym, Expression>();
    const allowance = new Allowance(tree, "writing out a pointer at each use");
    return rewrite({
      only: Has.PointerLet,
      let({ op: symbol, args: [pointer] }, b) {
        const pinned = b.pin(pointer);
        pointers.set(symbol, pinned);
        // Naming a binding is enough to make it part of a pipeline's layout.
        const root = rootOf(pinned);
        if (!used.has(symbol) && root.has & Has.Reference) b.evaluate(root);
        return [];
      },
      value({ op: symbol, span }) {
        const pointer = pointers.get(symbol);
        if (pointer) allowance.spend(sizeOf(pointer), span);
        return pointer;
      },
    })(tree);
  },
});
