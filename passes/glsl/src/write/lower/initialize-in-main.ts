import type { Expression, Statement } from "@nanoshade/ir";
import {
  definePass,
  type Global,
  globalOf,
  make,
  mapFunctions,
  mapShared,
  moduleWith,
  OVERRIDE_EXPRESSION_FACTS,
  type PointerType,
  withBody,
} from "@nanoshade/ir";
import { hasLargeZero } from "./fill-large-zeros.ts";

/** What a variable must be given on entry, if its declaration cannot say it. */
function lateValueOf({ symbol, initializer, uninitialized }: Global): Expression | undefined {
  const { space, element } = symbol.type as PointerType;
  if (space !== "private" || uninitialized) return initializer;
  const value = initializer ?? make.zero(element, symbol.span);
  return value.kind !== "constant" || hasLargeZero(value) ? value : undefined;
}

/**
 * GLSL initializes a global only with a constant that is written out in full, and an output not at all. Any other first
 * value is stored on entry.
 *
 * Before: `var<private> stack: array<u32, 500>; @fragment fn main() { … }`
 * After:  `var<private> stack: array<u32, 500>; @fragment fn main() { stack = array<u32, 500>(); … }`
 */
export const initializeInMain = definePass({
  name: "initialize-in-main",
  summary: "Stores on entry the first values that a declaration in GLSL cannot give",
  removes: ["non-finite-initializer"],
  introduces: [...OVERRIDE_EXPRESSION_FACTS, "early-failure"],
  run(tree) {
    const stores = new Map<Global, Statement>();
    const globals = mapShared(tree.globals, (global) => {
      const value = lateValueOf(global);
      if (!value) return global;
      stores.set(global, make.store(make.use(global.symbol, global.symbol.span), value));
      return globalOf(global.symbol, { ...global, initializer: undefined, uninitialized: true });
    });
    if (stores.size === 0) return tree;
    return mapFunctions(moduleWith(tree, { globals }), (fn) => {
      const { entryPoint, body } = fn;
      if (!entryPoint) return fn;
      const own = [...stores].filter(([{ io, symbol }]) => !io || entryPoint.interface?.includes(symbol));
      return withBody(
        fn,
        make.prepended(
          own.map(([, store]) => store),
          body,
        ),
      );
    });
  },
});
