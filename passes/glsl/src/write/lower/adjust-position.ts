import { type Builder, definePass, mapFunctions, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { surrounded } from "@nanoshade/stage-io";
import { interfaceFinder, isOutput } from "@nanoshade/transform";
import { type GlslOutputOptions, isForVulkan, negatesY } from "../options.ts";

/**
 * In OpenGL's clip space, depth runs from -w and not from 0, and the first row of a framebuffer is at the bottom. With
 * each vertex moved to match, a fragment has the position, the depth and the derivatives that it has in WebGPU.
 *
 * Before: `@vertex fn main() { position = p; }`
 * After:  `@vertex fn main() { position = p; position.y = -position.y; position.z = 2.0 * position.z - position.w; }`
 */
export const adjustPosition = definePass({
  name: "adjust-position",
  summary: "Moves each vertex into OpenGL's clip space",
  requires: ["entry-point-signature", "io-block"],
  run(tree: Tree, { options }: Context<GlslOutputOptions>) {
    if (isForVulkan(options) && !negatesY(options)) return tree;
    const interfaceOf = interfaceFinder(tree);
    return mapFunctions(tree, (fn) => {
      const position = interfaceOf(fn).find((variable) => variable.io.builtin === "position" && isOutput(variable));
      if (!position) return fn;
      const adjust = (b: Builder): void => {
        const [y, z, w] = [1, 2, 3].map((component) => b.part(b.use(position.symbol), component));
        if (negatesY(options)) b.store(y, b.op("-", b.load(y)));
        if (!isForVulkan(options)) b.store(z, b.op("-", b.op("*", 2, b.load(z)), b.load(w)));
      };
      return surrounded(fn, () => {}, adjust);
    });
  },
});
