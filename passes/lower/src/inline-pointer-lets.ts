import { definePass, type Expression, FACTS, Has, rewrite, type Sym } from "@nanoshade/ir";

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
    const pointers = new Map<Sym, Expression>();
    return rewrite({
      only: Has.PointerLet,
      let({ op: symbol, args: [pointer] }, b) {
        pointers.set(symbol, b.pin(pointer));
        return [];
      },
      value: ({ op: symbol }) => pointers.get(symbol),
    })(tree);
  },
});
