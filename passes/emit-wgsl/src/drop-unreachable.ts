import {
  type Declaration,
  definePass,
  make,
  mapFunctions,
  Rewriter,
  type Sym,
  Uses,
  walk,
  withBody,
} from "@nanoshade/ir";

/**
 * What no entry point reaches need not be shipped. Overrides stay, since WebGPU refuses a value for one that is not
 * there. A `const` stays only if it names an array or a structure that is used. A module with no entry point is a
 * library, and stays whole.
 *
 * Before: `const K = 2; fn unused() {} @fragment fn main() { _ = f(K); }`
 * After:  `@fragment fn main() { _ = f(2); }`
 */
export const dropUnreachable = definePass({
  name: "drop-unreachable",
  summary: "Drops the declarations that no entry point needs",
  run(tree) {
    const entryPoints = tree.functions.filter(({ entryPoint }) => entryPoint);
    if (entryPoints.length === 0) return tree;
    const reached = new Uses(tree).reachableFrom(...entryPoints.map(({ symbol }) => symbol));
    const isReached = ({ symbol }: Declaration): boolean => reached.has(symbol);
    const functions = tree.functions.filter(isReached);
    const tables = new Set<Sym | undefined>();
    for (const { body } of functions) {
      walk(body, (node) => {
        if (node.kind === "constant" && (node.type.kind === "array" || node.type.kind === "struct"))
          tables.add(node.op.name);
      });
    }
    const rewriter = new Rewriter({ const: ({ op }) => (tables.has(op.name) ? undefined : make.NO_ARGS) });
    const kept = {
      ...tree,
      functions,
      globals: tree.globals.filter(isReached),
      constants: tree.constants.filter(({ symbol }) => tables.has(symbol)),
      // The printer finds those that are used.
      structs: [],
    };
    return mapFunctions(kept, (fn) => withBody(fn, rewriter.visitBlock(fn.body)));
  },
});
