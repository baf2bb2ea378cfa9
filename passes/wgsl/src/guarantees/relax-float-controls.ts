import {
  type BuiltinName,
  builtinNamed,
  definePass,
  EXTENSION_FACTS,
  FACTS,
  FastMath,
  type FloatControls,
  floatControlsOf,
  Has,
  hasStrictFloats,
  lose,
  type Node,
  node,
  type RelaxOption,
  rewrite,
  scalarOf,
  type Tree,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { isCompound, rounds, takingFrom } from "./support/arithmetic.ts";
import { liveCodeOf } from "./support/live-code.ts";
import { ValueFlow } from "./support/value-flow.ts";

const allows = ({ precise, fastMath = -1 }: FloatControls, liberties: number): boolean =>
  (fastMath & liberties) === liberties && !(precise && liberties === FastMath.Rearrange);

function forbids(node: Node, liberties: number): boolean {
  const controls = floatControlsOf(node);
  return controls !== undefined && !allows(controls, liberties);
}

/** The first operation whose result could change if its controls were dropped. */
function firstThatMatters(tree: Tree): Node | undefined {
  const flow = new ValueFlow(tree);
  const observed = flow.observed();
  // What an entry point with a signature, or a library, returns is seen too.
  const isWhole = tree.functions.some(({ entryPoint }) => entryPoint?.interface);
  const nodes = isWhole ? flow.nodes.filter((node) => observed.has(node)) : flow.nodes;
  const keepingSpecials = nodes.find((node) => forbids(node, FastMath.IgnoreSpecials));
  if (keepingSpecials) return keepingSpecials;
  const operations = nodes.filter(rounds);
  const precise = operations.filter((node) => forbids(node, FastMath.Rearrange));
  const takesAny = takingFrom(tree, flow, operations);
  const direct = precise.find((node) => isCompound(node) || takesAny(node));
  return direct ?? (operations.some(takingFrom(tree, flow, precise)) ? precise[0] : undefined);
}

const withoutControls = rewrite({
  only: Has.Qualified,
  builtin(call, b) {
    if (!hasStrictFloats(call)) return undefined;
    const { op, type, args, span } = call;
    if (op.name === "toF16" || op.name === "toF32") return b.convert(args[0], scalarOf(type), "unguarded");
    return node("builtin", type, builtinNamed(op.name as BuiltinName, args.length).unguarded, args, span);
  },
});

/**
 * WGSL lets a compiler fuse and reassociate any operations on floats. One that SPIR-V marks as precise loses that mark
 * if it has nothing to be fused with. Otherwise the shader is refused, unless `relax` has "precise".
 *
 * Accepts: `precise float product = a * b; result = product;`
 * Rejects: `precise float sum = a + b; precise float lost = b - (sum - a);`
 */
export const relaxFloatControls = definePass({
  name: "relax-float-controls",
  summary: "Drops NoContraction and fast-math modes where no result depends on them, and refuses the rest",
  requires: [...EXTENSION_FACTS, "pointer-let"],
  removes: ["float-controls"],
  introduces: ["early-failure"],
  run(tree: Tree, context: Context<RelaxOption>) {
    if (!FACTS["float-controls"].holds(tree)) return tree;
    const culprit = firstThatMatters(liveCodeOf(tree));
    if (culprit) {
      const mark = floatControlsOf(culprit)?.precise ? "NoContraction" : "FPFastMathMode";
      const message = `WGSL cannot express precise arithmetic (${mark}), so operations may be fused or rearranged`;
      lose(tree, { guarantee: "precise", message, span: culprit.span }, context);
    }
    return withoutControls(tree);
  },
});
