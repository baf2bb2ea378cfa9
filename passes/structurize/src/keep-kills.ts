import {
  type BasicBlock,
  basicBlock,
  definePass,
  graphLanguage,
  isKill,
  make,
  mapFunctions,
  mapShared,
  type Type,
  voidType,
} from "@nanoshade/ir";
import { NO_SPAN } from "@nanoshade/pipeline";

function withKillAsStatement(block: BasicBlock, result: Type): BasicBlock {
  const { instructions, exit } = block;
  if (!isKill(exit)) return block;
  const kill = make.statement("discard", exit.kind, make.NO_ARGS, NO_SPAN);
  const value = result === voidType ? undefined : make.zero(result);
  return basicBlock({ ...block, instructions: [...instructions, kill], exit: { ...exit, kind: "return", value } });
}

/**
 * `structurize` turns a kill into a `discard`, after which an invocation goes on as a helper. Where the Tree will
 * become a Graph again, this first makes it a statement that `linearize` turns back into the exit that it was.
 *
 * Before: `block1: kill`
 * After:  `block1: discard(kill) / return`
 */
export const keepKills = definePass({
  name: "keep-kills",
  summary: "Turns each kill into a statement that survives in a Tree",
  from: graphLanguage,
  introduces: ["kill-statement"],
  run: (graph) =>
    mapFunctions(graph, (fn) => {
      const blocks = mapShared(fn.blocks, (block) => withKillAsStatement(block, fn.symbol.type));
      return blocks === fn.blocks ? fn : { ...fn, blocks };
    }),
});
