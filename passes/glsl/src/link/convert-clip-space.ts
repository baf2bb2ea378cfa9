import { type Builder, definePass, mapFunctions, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { surrounded } from "@nanoshade/stage-io";
import { isOutput } from "@nanoshade/transform";
import type { InterfaceOptions } from "./options.ts";
import { isEsStage } from "./stages.ts";

/**
 * WebGL's depth runs from -w to w, and its first row is the bottom one. With y negated each pixel lands in the row that it
 * has in WebGL, so `gl_FragCoord`, derivatives, and textures that were drawn to need no change. Triangles then wind the
 * other way. For a canvas y stays, and `turn-fragments` makes up for it.
 *
 * Before: `gl_Position = p;`
 * After:  `gl_Position = p; gl_Position.y = -gl_Position.y; gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5;`
 */
export const convertClipSpace = definePass({
  name: "convert-clip-space",
  summary: "Takes each vertex's position from WebGL's clip space to WebGPU's",
  run(tree: Tree, { options }: Context<InterfaceOptions>) {
    const position = tree.globals.find((global) => global.io?.builtin === "position" && isOutput(global));
    if (!position || !isEsStage(tree)) return tree;
    const convert = (b: Builder): void => {
      const [y, z, w] = [1, 2, 3].map((component) => b.part(b.use(position.symbol), component));
      if (options.drawsTo !== "canvas") b.store(y, b.op("-", b.load(y)));
      b.store(z, b.op("*", b.op("+", b.load(z), b.load(w)), 0.5));
    };
    return mapFunctions(tree, (fn) => (fn.entryPoint ? surrounded(fn, () => {}, convert) : fn));
  },
});
