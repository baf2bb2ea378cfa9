import { changingInterface, definePass, FACTS, i32, isExternalTexture, TEXTURE_SHAPES, textureOf } from "@nanoshade/ir";
import { retype } from "@nanoshade/transform";

const plainTexture = textureOf(TEXTURE_SHAPES.texture_2d);

/**
 * Only browsers have external textures. Each becomes an ordinary one at the same binding, to which the host binds a
 * view of the frame as RGBA, as WebGPU also allows.
 *
 * Before: `var t: texture_external; … textureLoad(t, at)`
 * After:  `var t: texture_2d<f32>; … textureLoad(t, at, 0)`
 */
export const lowerExternalTextures = changingInterface(
  ["bindings"],
  definePass({
    name: "lower-external-textures",
    summary: "Turns external textures into ordinary two-dimensional ones",
    removes: ["external-texture"],
    run(tree) {
      if (!FACTS["external-texture"].holds(tree)) return tree;
      return retype(tree, (type) => (isExternalTexture(type) ? plainTexture : undefined), {
        builtin({ op, args }, b) {
          const needsLevel = op.name === "textureLoad" && args[0].type === plainTexture && args.length === 2;
          return needsLevel ? b.op(op, ...args, b.constant(i32, 0)) : undefined;
        },
      });
    },
  }),
);
