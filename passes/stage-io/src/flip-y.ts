import { type Builder, definePass, mapFunctions, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { interfaceFinder, isOutput } from "@nanoshade/transform";
import { surrounded } from "./io-variables.ts";
import type { StageIoOptions } from "./options.ts";

/**
 * In clip space, y points down in Vulkan and up in WebGPU. Given `flipY`, this turns each vertex over as it leaves.
 *
 * Before: `@vertex fn main() { position = p; }`
 * After:  `@vertex fn main() { position = p; position.y = -position.y; }`
 */
export const flipY = definePass({
  name: "flip-y",
  summary: "Negates the y of each vertex's position, if that is asked for",
  requires: ["io-block"],
  run(tree: Tree, { options }: Context<StageIoOptions>) {
    if (!options.flipY) return tree;
    const interfaceOf = interfaceFinder(tree);
    return mapFunctions(tree, (fn) => {
      const position = interfaceOf(fn).find((variable) => variable.io.builtin === "position" && isOutput(variable));
      if (!position) return fn;
      const flip = (b: Builder): void => {
        const y = b.part(b.use(position.symbol), 1);
        b.store(y, b.op("-", b.load(y)));
      };
      return surrounded(fn, () => {}, flip);
    });
  },
});
