import {
  changingInterface,
  definePass,
  type Global,
  mapFunctions,
  moduleWith,
  type Stage,
  type Tree,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { renamings } from "@nanoshade/text";
import { isBetweenStages } from "@nanoshade/transform";
import { type GlslOutputOptions, isForVulkan } from "../options.ts";

/** How the names of a stage's uniforms end. WebGL would take two of one name to be one uniform. */
export const uniformSuffixOf = (stage: Stage): string => (stage === "vertex" ? "_vs" : "_fs");

/**
 * WebGL links stages by name, and they may have been compiled apart. So what passes between them is named after its
 * location, and is listed first, to keep that name. An attribute must not look like a uniform of the other stage.
 *
 * Before: `@location(2) var<input> uv: vec2f; @fragment fn shade() { … }`
 * After:  `@location(2) var<input> varying_2: vec2f; @fragment fn main() { … }`
 */
export const nameInterface = changingInterface(
  ["entry-points"],
  definePass({
    name: "name-interface",
    summary: "Calls the entry point main, and names what passes between stages after its location",
    requires: ["entry-point-signature"],
    run(tree: Tree, context: Context<GlslOutputOptions>) {
      const [main, another] = tree.functions.filter(({ entryPoint }) => entryPoint);
      if (!main?.entryPoint || another) return tree;
      const named = mapFunctions(tree, (fn) => (fn === main && fn.name !== "main" ? { ...fn, name: "main" } : fn));
      if (named !== tree) context.record(renamings, { kind: "entry-point", from: main.name, to: "main" });
      const { stage } = main.entryPoint;
      if (isForVulkan(context.options)) return named;
      const [varyings, others]: Global[][] = [[], []];
      for (const global of tree.globals) {
        const { name, io } = global;
        if (io?.location === undefined) others.push(global);
        else if (isBetweenStages(global, stage)) varyings.push({ ...global, name: `varying_${io.location}` });
        else others.push(/_fs(_\d+)?$/.test(name) ? { ...global, name: `${name}_in` } : global);
      }
      return moduleWith(named, { globals: [...varyings, ...others] });
    },
  }),
);
