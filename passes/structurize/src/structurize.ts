import {
  definePass,
  findLoops,
  type GraphFunction,
  graphLanguage,
  type LoopForest,
  make,
  type Tree,
  type TreeFunction,
  treeLanguage,
} from "@nanoshade/ir";
import { withoutPhis } from "./eliminate-phis.ts";
import { Emitter } from "./emitter.ts";
import { joinConditions } from "./join-conditions.ts";
import { layOut } from "./layout.ts";
import { withSimpleLoops } from "./make-reducible.ts";
import { Cost, MAX_NESTING, nestingOf } from "./nesting.ts";
import { repairScopes } from "./repair-scopes.ts";

/** Depths at which to start flattening. The emitter cannot foresee its labels, so one that fails is followed by less. */
const BUDGETS = [MAX_NESTING - 1, 64, 0];

/** Flattened loops fit at this depth, however many labels and flags each one needs. */
const SAFE_LOOP_DEPTH = 6;

function withinLimits(fn: GraphFunction): TreeFunction | undefined {
  const { symbol, name, parameters, resultIo, entryPoint } = fn;
  const blocks = joinConditions(fn.blocks);
  const forest = findLoops(blocks) as LoopForest;
  if (forest.depth * Cost.Loop >= MAX_NESTING) return undefined;
  const places = layOut(blocks, forest);
  for (const budget of BUDGETS) {
    const written = make.block(new Emitter(places, symbol.type, budget).body());
    if (nestingOf(written) > MAX_NESTING) continue;
    const { body, locals } =
      places.length > 1 ? repairScopes(written, fn.locals) : { body: written, locals: fn.locals };
    return { symbol, name, parameters, resultIo, entryPoint, locals, body };
  }
  return undefined;
}

function structurizeFunction(fn: GraphFunction): TreeFunction {
  const result = withinLimits(withoutPhis(fn)) ?? withinLimits(withSimpleLoops(fn, SAFE_LOOP_DEPTH));
  if (!result) throw new Error(`'${fn.name}' nests too deeply even when it is flattened`);
  return result;
}

/**
 * WGSL has no jumps. A block that one jump leads to is written at that jump, and one where paths meet is written
 * after the construct that dominates it. A jump that no `break` can make is an exit from a labelled
 * block. Merge marks are honoured, so invocations meet again where they did.
 *
 * Before: `block0: branch a -> block1, block2 / block1: f() / jump block2 / block2: return`
 * After:  `if a { f(); }`
 */
export const structurize = definePass({
  name: "structurize",
  summary: "Turns basic blocks into ifs, loops, switches and labelled blocks",
  from: graphLanguage,
  to: treeLanguage,
  requires: ["irreducible-loop"],
  introduces: ["labelled-exit", "local-declaration", "short-circuit", "pointer-argument"],
  run: (graph): Tree => ({ ...graph, language: "tree", functions: graph.functions.map(structurizeFunction) }),
});
