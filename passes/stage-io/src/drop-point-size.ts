import { changingInterface, definePass, type Expression, f32, Inexpressible } from "@nanoshade/ir";
import { firstUse, MOVES_VARIABLES, moveGlobals } from "@nanoshade/transform";

const isNumber = (size: Expression, number: number): boolean => size.kind === "constant" && size.op.value === number;

/**
 * Some targets' points are always one pixel across. A shader that says so need not, and any other size is refused.
 *
 * Before: `gl_PointSize = 1.0; x = gl_PointSize;`
 * After:  `x = 1.0;`
 */
export const dropPointSize = changingInterface(
  ["outputs"],
  definePass({
    name: "drop-point-size",
    summary: "Drops a point size of 1, and refuses any other",
    requires: [...MOVES_VARIABLES.requires, "io-block"],
    removes: ["point-size"],
    introduces: MOVES_VARIABLES.introduces,
    run(tree) {
      return moveGlobals(tree, ({ io, initializer, symbol }) => {
        if (io?.foreign !== "point_size") return undefined;
        // Some compilers start every output at zero.
        if (initializer && !isNumber(initializer, 0) && !isNumber(initializer, 1)) {
          throw new Inexpressible(tree, "an initial PointSize other than 1", firstUse(tree.functions, symbol));
        }
        return {
          storage: {
            type: f32,
            read: (_, b) => b.constant(f32, 1),
            write(_, size, b) {
              if (!isNumber(size, 1)) throw new Inexpressible(tree, "a PointSize other than the constant 1", b.span);
            },
          },
        };
      });
    },
  }),
);
