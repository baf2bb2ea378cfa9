import { suggestion } from "@nanoshade/pipeline";
import { recipeFor } from "../grammar/recipes.ts";

/** What GLSL, HLSL and C call things that WGSL calls something else. */
const HABITS = new Map(
  Object.entries({
    float: "f32",
    half: "f16",
    int: "i32",
    uint: "u32",
    lerp: "mix",
    frac: "fract",
    rsqrt: "inverseSqrt",
    inversesqrt: "inverseSqrt",
    ddx: "dpdx",
    ddy: "dpdy",
    dFdx: "dpdx",
    dFdy: "dpdy",
    texture: "textureSample",
    texelFetch: "textureLoad",
    barrier: "workgroupBarrier",
    ...Object.fromEntries(
      [2, 3, 4].flatMap((n) => [
        [`float${n}`, `vec${n}f`],
        [`int${n}`, `vec${n}i`],
        [`ivec${n}`, `vec${n}i`],
        [`uint${n}`, `vec${n}u`],
        [`uvec${n}`, `vec${n}u`],
        [`mat${n}`, `mat${n}x${n}f`],
        [`float${n}x${n}`, `mat${n}x${n}f`],
      ]),
    ),
  }),
);

/** The end of a message about a name that is not among the candidates: empty if nothing is close. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const recipe = recipeFor(name);
  if (recipe) return recipe;
  const names = [...candidates];
  const habit = HABITS.get(name);
  return habit !== undefined && names.includes(habit) ? `: did you mean '${habit}'?` : suggestion(name, names);
}
