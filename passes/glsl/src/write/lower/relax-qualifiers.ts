import {
  type BuiltinName,
  definePass,
  type EntryPointMode,
  EXECUTION_MODES,
  type Guarantee,
  Has,
  Inexpressible,
  lose,
  type RelaxOption,
  rewrite,
  Semantics,
  scalarOf,
  type Tree,
} from "@nanoshade/ir";
import type { Context, Span } from "@nanoshade/pipeline";
import { type GlslOutputOptions, isForVulkan } from "../options.ts";

const ORDERS = Semantics.Acquire | Semantics.Release | Semantics.AcquireRelease;

/** A mode about depth is a promise by the shader, so nothing is lost without it. */
const isKept = ({ name }: EntryPointMode, options: GlslOutputOptions): boolean =>
  EXECUTION_MODES[name] === "depth" || (name === "EarlyFragmentTests" && isForVulkan(options));

/**
 * A source may promise how floats are computed and how atomics order memory, which the output does not say. Each such
 * guarantee is refused, unless `relax` accepts its loss. A barrier keeps its ordering, and is written as one at least
 * as strong.
 *
 * Before: `x = (precise a * b) + c;`
 * After:  `x = a * b + c;`, given `relax: ["precise"]`
 */
export const relaxQualifiers = definePass({
  name: "relax-qualifiers",
  summary: "Refuses float controls, ordered atomics and execution modes, or drops them if that is allowed",
  removes: ["float-controls", "rounding-mode"],
  run(tree: Tree, context: Context<GlslOutputOptions & RelaxOption>) {
    const lost = new Set<string>();
    const loseOnce = (guarantee: Guarantee, feature: string, span: Span): void => {
      if (lost.size < lost.add(feature).size)
        lose(tree, { guarantee, message: `${context.target} cannot express ${feature}`, span }, context);
    };
    for (const { entryPoint } of tree.functions) {
      for (const mode of entryPoint?.modes ?? [])
        if (!isKept(mode, context.options)) loseOnce("execution-mode", `the execution mode ${mode.name}`, mode.span);
    }
    return rewrite({
      only: Has.Qualified,
      builtin({ op, type, args, span }, b) {
        const { floatControls, ordering } = op.qualifiers ?? {};
        if (ordering && !op.row.atomic) return undefined;
        if (floatControls?.rounding) throw new Inexpressible(tree, "a conversion with a rounding mode", span);
        if (floatControls) loseOnce("precise", "an operation on floats that must be computed as it is written", span);
        if (ordering && ordering.semantics & ORDERS) loseOnce("memory-order", "an atomic that orders memory", span);
        if (op.name === "toF16" || op.name === "toF32") return b.convert(args[0], scalarOf(type));
        return b.op(op.name as BuiltinName, ...args);
      },
    })(tree);
  },
});
