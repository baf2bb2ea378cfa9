import {
  definePass,
  globalOf,
  Has,
  mapStages,
  pointerTo,
  rewrite,
  Sym,
  storedType,
  structOf,
  type Tree,
  treeStagesLanguage,
} from "@nanoshade/ir";
import { redirecting } from "@nanoshade/transform";
import { interfaceOf } from "../interface.ts";
import { type Active, activeVariables, addedUniform, isLoose, type Stages, treesOf, withVariables } from "./stages.ts";

/** The `blockName` of the block that holds the loose uniforms. No block that an author declares can have it. */
export const GATHERED = "";

function gathered(tree: Tree, all: ReadonlyMap<string, Active>): Tree {
  const own = new Map(activeVariables(tree, isLoose).map((uniform) => [uniform.name, uniform]));
  if (own.size === 0) return tree;
  // Each stage has its own structures, and its code needs those.
  const members = [...all].map(([name, uniform]) => (own.get(name) ?? uniform).global.symbol);
  const type = structOf(
    "Uniforms",
    [...all.keys()].map((name, i) => ({ name, type: storedType(members[i].type) })),
  );
  const buffer = new Sym("global", "uniforms", pointerTo(type, "uniform"), members[0].span);
  const positions = new Map(members.map((symbol, position) => [symbol, position]));
  const moved = rewrite(
    redirecting(tree, Has.Reference, (variable, b) => {
      const position = positions.get(variable);
      return position === undefined ? undefined : { pointer: b.part(b.use(buffer), position) };
    }),
  )(tree);
  const globals = [globalOf(buffer, {}), ...tree.globals.filter(({ symbol }) => !positions.has(symbol))];
  return withVariables({ ...moved, globals }, [addedUniform(buffer, GATHERED), ...interfaceOf(tree).variables]);
}

/**
 * WebGL sets uniforms one by one, and other targets have only buffers. One block takes those of all the stages.
 *
 * Before: `uniform mat4 view;` in one stage, and `uniform float time; … x = time;` in the other
 * After:  `uniform Uniforms { mat4 view; float time; } uniforms;` in both, and `x = uniforms.time;`
 */
export const gatherUniforms = definePass({
  name: "gather-uniforms",
  summary: "Puts the loose uniforms of all stages in one block",
  from: treeStagesLanguage,
  run(stages: Stages) {
    const loose = treesOf(stages).flatMap((tree) => activeVariables(tree, isLoose));
    const all = new Map(loose.map((uniform) => [uniform.name, uniform]));
    return all.size === 0 ? stages : mapStages(stages, (tree) => gathered(tree, all));
  },
});
