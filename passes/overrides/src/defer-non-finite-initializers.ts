import { definePass, type Expression, FACTS, make, mapFunctions, startsNonFinite, withBody } from "@nanoshade/ir";

/**
 * An infinity or a NaN has to be made from its bits, which the initializer of a variable cannot do. So the variable is
 * given its value on entry.
 *
 * Before: `var<private> nearest = bitcast<f32>(2139095040u); @fragment fn main() { … }`
 * After:  `var<private> nearest: f32; @fragment fn main() { nearest = bitcast<f32>(2139095040u); … }`
 */
export const deferNonFiniteInitializers = definePass({
  name: "defer-non-finite-initializers",
  summary: "Stores on entry the first value of each variable that starts as an infinity or a NaN",
  removes: ["non-finite-initializer"],
  introduces: ["early-failure"],
  run(tree) {
    if (!FACTS["non-finite-initializer"].holds(tree)) return tree;
    const late = tree.globals.filter(startsNonFinite);
    const globals = tree.globals.map((global) =>
      startsNonFinite(global) ? { ...global, initializer: undefined } : global,
    );
    return mapFunctions({ ...tree, globals }, (fn) => {
      const { entryPoint, body } = fn;
      if (!entryPoint) return fn;
      const own = late.filter(({ symbol, io }) => !io || entryPoint.interface?.includes(symbol));
      const stores = own.map(({ symbol, initializer }) =>
        make.store(make.use(symbol, symbol.span), initializer as Expression),
      );
      return withBody(fn, make.prepended(stores, body));
    });
  },
});
