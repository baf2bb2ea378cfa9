import { clampedAddress } from "@nanoshade/guards";
import { definePass, Has, neededGuard, rewrite, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { type GlslOutputOptions, isForVulkan } from "../options.ts";

const clamp = rewrite({
  only: Has.Handle,
  builtin: (call, b) =>
    call.op.row.texture?.action === "load" && neededGuard(call)
      ? b.op(call.op, ...clampedAddress(call, ["coords", "layer"], b))
      : undefined,
});

/**
 * WebGL gives zero for a texel outside its texture. WGSL allows that, but browsers give the nearest texel, and so does
 * this. GLSL ES cannot count a texture's levels, so one that is missing is still left to WebGL.
 *
 * Before: `textureLoad(t, at, 0)`
 * After:  `textureLoad(t, min(vec2u(at), textureDimensions(t, 0) - 1u), 0)`
 */
export const clampFetches = definePass({
  name: "clamp-fetches",
  summary: "Keeps the coordinates and the layer of each texel that WebGL reads inside its texture",
  requires: ["external-texture"],
  introduces: ["local-declaration"],
  run: (tree: Tree, { options }: Context<GlslOutputOptions>) => (isForVulkan(options) ? tree : clamp(tree)),
});
