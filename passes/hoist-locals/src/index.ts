import { definePass, functionOf, mapFunctions, rewriteBlock, storedType } from "@nanoshade/ir";

/**
 * Graph, like many targets, declares every variable at the start of its function. A declaration also gives a variable
 * its first value, afresh on each trip of a loop, so that part stays behind as a store.
 *
 * Before: `fn f() { loop { var n: u32; n += 1u; … } }`
 * After:  `fn f() { var n: u32; loop { n = 0u; n += 1u; … } }`
 */
export const hoistLocals = definePass({
  name: "hoist-locals",
  summary: "Declares every variable at the start of its function",
  removes: ["local-declaration"],
  run: (tree) =>
    mapFunctions(tree, (fn) => {
      const locals = [...fn.locals];
      const body = rewriteBlock(fn.body, {
        var({ op: variable, args: [initializer] }, b) {
          locals.push(variable);
          b.store(b.use(variable), initializer ?? b.zero(storedType(variable.type)));
          return [];
        },
      });
      return body === fn.body ? fn : functionOf(fn, body, locals);
    }),
});
