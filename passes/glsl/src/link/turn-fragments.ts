import {
  type Builder,
  changingInterface,
  definePass,
  f32,
  globalOf,
  mapFunctions,
  moduleWith,
  pointerTo,
  rewrite,
  Sym,
  type Tree,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { madePrivate, surrounded } from "@nanoshade/stage-io";
import { MOVES_VARIABLES, moveGlobals, withInterface } from "@nanoshade/transform";
import { interfaceOf } from "../interface.ts";
import type { InterfaceOptions } from "./options.ts";
import { addedUniform, isEsStage, withVariables } from "./stages.ts";

/** Names that start with `gl_` are reserved, so no author's uniform has this one. */
export const HEIGHT_UNIFORM = "gl_CanvasHeight";

const negateDerivatives = rewrite({
  builtin: (call, b) => (call.op.row.derivative?.axis === "y" ? b.op("-", call) : undefined),
});

function countFromBottom(tree: Tree): Tree {
  const given = tree.globals.find(({ io }) => io?.builtin === "position");
  if (!given) return tree;
  const { span } = given.symbol;
  const height = new Sym("global", HEIGHT_UNIFORM, pointerTo(f32, "uniform"), span);
  const position = globalOf(given.symbol.with({ name: "position" }), {}, given.io);
  const turn = (b: Builder): void => {
    const y = b.part(b.use(given.symbol), 1);
    b.store(b.use(given.symbol), b.load(b.use(position.symbol)));
    b.store(y, b.op("-", b.load(b.use(height)), b.load(y)));
  };
  const turned = mapFunctions(
    moduleWith(tree, { globals: [...tree.globals, position, globalOf(height, {})] }),
    (fn) => {
      if (!fn.entryPoint) return fn;
      const connected = [...(fn.entryPoint.interface ?? []), position.symbol];
      return withInterface(
        surrounded(fn, turn, () => {}),
        fn.entryPoint,
        connected,
      );
    },
  );
  const moved = moveGlobals(turned, (global) => (global === given ? madePrivate(global) : undefined));
  return withVariables(moved, [...interfaceOf(tree).variables, addedUniform(height)]);
}

/**
 * A canvas shows its first row at the top, so there a fragment's y grows downwards, where WebGL's grows upwards.
 * For `drawsTo: "canvas"` this turns it back, which takes the height from the host.
 *
 * Before: `y = gl_FragCoord.y; slope = dFdy(x);`
 * After:  `y = gl_CanvasHeight - position.y; slope = -dFdy(x);`
 */
export const turnFragments = changingInterface(
  ["bindings"],
  definePass({
    name: "turn-fragments",
    summary: "Counts a fragment's y from the bottom of a canvas, if it draws to one",
    ...MOVES_VARIABLES,
    run(tree: Tree, { options }: Context<InterfaceOptions>) {
      const applies = options.drawsTo === "canvas" && isEsStage(tree) && interfaceOf(tree).stage === "fragment";
      return applies ? countFromBottom(negateDerivatives(tree)) : tree;
    },
  }),
);
