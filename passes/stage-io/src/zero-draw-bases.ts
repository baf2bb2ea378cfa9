import { definePass, Inexpressible, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { MOVES_VARIABLES, moveGlobals } from "@nanoshade/transform";
import type { StageIoOptions } from "./options.ts";

/**
 * Some targets cannot read where a draw starts. Slang does so only to make indices count from zero, as they do in HLSL.
 * If the caller promises that every draw starts at zero, these are constants. Otherwise they are refused.
 *
 * Before: `i = vertex_index - base_vertex;`
 * After:  `i = vertex_index - 0;`
 */
export const zeroDrawBases = definePass({
  name: "zero-draw-bases",
  summary: "Reads the base vertex and the base instance as zero if that is asked for, and refuses them if not",
  requires: [...MOVES_VARIABLES.requires, "io-block"],
  removes: ["draw-base"],
  introduces: MOVES_VARIABLES.introduces,
  run: (tree: Tree, { options }: Context<StageIoOptions>) =>
    moveGlobals(tree, ({ io }, { element: type }) => {
      if (io?.foreign !== "base_vertex" && io?.foreign !== "base_instance") return undefined;
      const name = io.foreign === "base_vertex" ? "BaseVertex" : "BaseInstance";
      return {
        storage: {
          type,
          read(_, b) {
            if (options.zeroDrawBases) return b.zero(type);
            throw new Inexpressible(tree, `the built-in ${name}, unless the option 'zeroDrawBases' makes it 0`, b.span);
          },
        },
      };
    }),
});
