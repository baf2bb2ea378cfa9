/** Polyfills for builtins that read memory or textures. */
import { f32, storedType } from "@nanoshade/ir";
import { betweenBarriers } from "@nanoshade/transform";
import type { Polyfill, Spelling } from "./polyfill.ts";

const uniformLoad: Spelling = (b, pointer) =>
  betweenBarriers(b, () =>
    storedType(pointer.type).kind === "atomic" ? b.op("atomicLoad", pointer) : b.load(pointer),
  );

const sampleInsideEdges: Spelling = (b, texture, sampler, coords) => {
  const halfTexel = b.pin(b.op("/", 0.5, b.convert(b.op("textureDimensions", texture), f32)));
  const inside = b.op("min", b.op("max", coords, halfTexel), b.op("-", 1, halfTexel));
  return b.op("textureSampleLevel", texture, sampler, inside, b.constant(f32, 0));
};

export const RESOURCES = {
  workgroupUniformLoad: { write: uniformLoad, repeatsOperands: true, introduces: ["unproven-uniformity"] },
  textureSampleBaseClampToEdge: { write: sampleInsideEdges, repeatsOperands: true, requires: ["external-texture"] },
} satisfies Record<string, Polyfill>;
