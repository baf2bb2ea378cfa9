import {
  type BuiltinCall,
  definePass,
  mapShared,
  moduleWith,
  Rewriter,
  rewrite,
  someNode,
  type Tree,
} from "@nanoshade/ir";
import type { Pass } from "@nanoshade/pipeline";
import { withHelpers } from "./helpers.ts";
import type { LackedBuiltins } from "./lacked-builtins.ts";
import { POLYFILLS, type PolyfillName, polyfillFor } from "./library.ts";

interface PolyfillPassDefinition {
  readonly name: string;
  readonly summary?: string;
  readonly removes: LackedBuiltins;
  /** Where the polyfills are written: at each call, or in a function for each type that a builtin is used with. */
  readonly placement: "inline" | "functions";
}

const inlining = (only: LackedBuiltins): ((tree: Tree) => Tree) =>
  rewrite({
    only,
    builtin(call, b) {
      const { write, repeatsOperands } = polyfillFor(call);
      return write(b, ...(repeatsOperands ? b.pinAll(call.args) : call.args));
    },
  });

/** An initializer cannot call a function, but its operands can be evaluated any number of times. */
function inInitializers(tree: Tree, only: LackedBuiltins): Tree {
  const overrides = mapShared(tree.overrides, (override) => {
    const { initializer } = override;
    if (!initializer || !someNode(initializer, only.within, only.node)) return override;
    const inliner = new Rewriter({ only, builtin: (call: BuiltinCall, b) => polyfillFor(call).write(b, ...call.args) });
    return { ...override, initializer: inliner.visit(initializer) };
  });
  return overrides === tree.overrides ? tree : moduleWith(tree, { overrides });
}

/** Makes the pass that spells out the builtins which a target lacks, in terms of those that it has. */
export function polyfillPass({ name, summary, removes: lacked, placement }: PolyfillPassDefinition): Pass<Tree> {
  const polyfills = Object.keys(lacked.lacks).map((builtin) => POLYFILLS[builtin as PolyfillName]);
  const isInline = placement === "inline";
  const once = isInline
    ? inlining(lacked)
    : (tree: Tree) => inInitializers(lacked.holds(tree) ? withHelpers(tree, lacked) : tree, lacked);
  // A polyfill may use another builtin that the target lacks.
  const run = (tree: Tree): Tree => {
    const next = once(tree);
    return next === tree ? tree : run(next);
  };
  const requires = new Set(polyfills.flatMap((polyfill) => polyfill.requires ?? []));
  if (lacked.lacksQualifiers) requires.add("float-controls").add("memory-ordering");
  const introduces = new Set(polyfills.flatMap((polyfill) => polyfill.introduces ?? []));
  return definePass({
    name,
    summary,
    requires: [...requires],
    removes: lacked.lacksQualifiers ? [lacked, "rounding-mode"] : [lacked],
    introduces: [...introduces, isInline ? "local-declaration" : "early-failure"],
    run,
  });
}
