import {
  definePass,
  type Expression,
  mapShared,
  moduleWith,
  Rewriter,
  type Rules,
  rewrite,
  someNode,
  type Tree,
} from "@nanoshade/ir";
import type { Pass } from "@nanoshade/pipeline";
import { requireKnownKeys } from "@nanoshade/pipeline";
import { withHelpers } from "./helpers.ts";
import type { LackedBuiltins } from "./lacked-builtins.ts";
import { POLYFILLS, type PolyfillName, polyfillFor } from "./library.ts";

interface PolyfillPassDefinition {
  readonly name: string;
  readonly summary?: string;
  readonly removes: LackedBuiltins;
  /**
   * Where the polyfills are written: at each call in a function, unless given, or in a function for each type that a
   * builtin is used with. The second also spells them out in initializers.
   */
  readonly placement?: "inline" | "functions";
}

const inPlace = (only: LackedBuiltins): Rules => ({
  only,
  builtin(call, b) {
    const { write, repeatsOperands } = polyfillFor(call);
    return write(b, ...(repeatsOperands ? b.pinAll(call.args) : call.args));
  },
});

/** An initializer has no statements, but its parts can be evaluated any number of times. */
class InitializerRewriter extends Rewriter {
  override let(value: Expression): Expression {
    return value;
  }
}

/** An initializer cannot call a function, so there the polyfills are written in place. */
function inInitializers(tree: Tree, only: LackedBuiltins): Tree {
  const filled = <Owner extends { readonly initializer?: Expression }>(owner: Owner): Owner => {
    const { initializer } = owner;
    if (!initializer || !someNode(initializer, only.within, only.node)) return owner;
    return { ...owner, initializer: new InitializerRewriter(inPlace(only)).visit(initializer) };
  };
  const [overrides, globals] = [mapShared(tree.overrides, filled), mapShared(tree.globals, filled)];
  return overrides === tree.overrides && globals === tree.globals ? tree : moduleWith(tree, { overrides, globals });
}

/** Makes the pass that spells out the builtins which a target lacks, in terms of those that it has. */
export function polyfillPass(definition: PolyfillPassDefinition): Pass<Tree> {
  requireKnownKeys(definition, { name: true, summary: true, removes: true, placement: true }, "polyfillPass");
  const { name, summary, removes: lacked, placement = "inline" } = definition;
  if (!lacked?.lacks) throw new TypeError("polyfillPass needs as its 'removes' a fact that lackedBuiltins has made");
  if (placement !== "inline" && placement !== "functions")
    throw new TypeError('the placement of polyfills must be "inline" or "functions"');
  requireKnownKeys(lacked.lacks, POLYFILLS, "the library", "polyfill");
  const polyfills = Object.keys(lacked.lacks).map((builtin) => POLYFILLS[builtin as PolyfillName]);
  const isInline = placement === "inline";
  const once = isInline
    ? rewrite(inPlace(lacked))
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
