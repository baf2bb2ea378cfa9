import { changingInterface, definePass, storedType, takesManyLocations } from "@nanoshade/ir";
import { isOutput, leavesOf, MOVES_VARIABLES } from "@nanoshade/transform";
import { componentsRead } from "./components-read.ts";
import { copyThroughPrivate } from "./copied-io.ts";
import { ioVariableBeside } from "./io-variables.ts";

/**
 * A location in a signature holds a scalar or a vector. A variable that is an array or matrix takes several in a row,
 * and may be indexed at run time, so it stays whole as a private variable.
 *
 * Before: `@location(2) var<input> m: mat2x2f;`
 * After:  `@location(2) var<input> m_0: vec2f; @location(3) var<input> m_1: vec2f; var<private> m: mat2x2f; … m[0] = m_0; m[1] = m_1;`
 */
export const flattenIoComposites = changingInterface(
  ["inputs", "outputs"],
  definePass({
    name: "flatten-io-composites",
    summary: "Gives each part of an array or a matrix at a location an input or an output of its own",
    requires: [...MOVES_VARIABLES.requires, "io-block"],
    removes: ["io-composite"],
    introduces: [...MOVES_VARIABLES.introduces, "io-component"],
    run(tree) {
      const chosen = tree.globals.filter(({ io, symbol }) => io && takesManyLocations(io, storedType(symbol.type)));
      if (chosen.length === 0) return tree;
      const read = componentsRead(tree.functions);
      return copyThroughPrivate(tree, chosen, (composites, pointerTo) =>
        composites.flatMap((whole) =>
          leavesOf(storedType(whole.symbol.type)).map(({ path, type }, i) => {
            const io = { ...whole.io, location: (whole.io.location as number) + i };
            const variable = ioVariableBeside(whole, [whole.name, ...path].join("_"), type, io);
            return {
              variable,
              copy(b) {
                if (!isOutput(whole) && !read.has(whole.symbol)) return;
                const part = path.reduce((pointer, position) => b.part(pointer, position), pointerTo(whole, b));
                const [target, source] = isOutput(whole)
                  ? [b.use(variable.symbol), part]
                  : [part, b.use(variable.symbol)];
                b.store(target, b.load(source));
              },
            };
          }),
        ),
      );
    },
  }),
);
