import { type Declaration, definePass, edit, type Sym, type Tree } from "@nanoshade/ir";
import type { Context, Ledger, Pass } from "@nanoshade/pipeline";
import { declareModule, type NameRule, Names } from "./names.ts";

/** An entry point or an override that the host must call by another name. */
export interface Renaming {
  readonly kind: "entry-point" | "override";
  readonly from: string;
  readonly to: string;
}

/** Where the passes that rename and write text record each `Renaming`. */
export const renamings: Ledger<Renaming> = { name: "renamings" };

const LISTS = ["functions", "overrides", "globals", "constants"] as const;

/** Records each entry point and each override that can be set, if `nameOf` gives it another name. */
export function recordRenamings(tree: Tree, nameOf: (symbol: Sym) => string, context: Context): void {
  const note = (kind: Renaming["kind"], { symbol, name: from }: Declaration): void => {
    if (nameOf(symbol) !== from) context.record(renamings, { kind, from, to: nameOf(symbol) });
  };
  for (const fn of tree.functions) if (fn.entryPoint) note("entry-point", fn);
  for (const override of tree.overrides) if (!override.derived) note("override", override);
}

function isWellNamed(tree: Tree, rule: NameRule): boolean {
  const taken = new Set<string>();
  for (const list of LISTS) {
    for (const { name } of tree[list])
      if (taken.size === taken.add(name).size || rule.legalName(name) !== name) return false;
  }
  return true;
}

/**
 * Makes the pass that gives functions, variables, overrides and constants names that are distinct, and legal by a
 * language's rule. Entry points and overrides choose first, and those that change are recorded in `renamings`.
 * Structures are types, and locals have scopes, so those are named as they are printed.
 *
 * Before: `var<private> main: u32; @fragment fn main() {} fn light.diffuse() {}`
 * After:  `var<private> main_1: u32; @fragment fn main() {} fn light_diffuse() {}`
 */
export function renameDeclarations(rule: NameRule): Pass<Tree> {
  if (typeof rule?.legalName !== "function") throw new TypeError("a rule for names needs a function 'legalName'");
  return definePass({
    name: "rename-declarations",
    summary: "Gives the declarations at module scope legal and distinct names",
    run(tree, context) {
      if (isWellNamed(tree, rule)) return tree;
      const names = new Names(rule);
      declareModule(names, tree);
      recordRenamings(tree, (symbol) => names.of(symbol), context);
      return edit(tree, (draft) => {
        // Reading from a draft makes another, so only what changes is reached through it.
        for (const list of LISTS) {
          tree[list].forEach(({ symbol, name }, i) => {
            if (names.of(symbol) !== name) draft[list][i].name = names.of(symbol);
          });
        }
      });
    },
  });
}
