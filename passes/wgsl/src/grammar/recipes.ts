/** Functions that GLSL, HLSL and C have and WGSL lacks, with what to write. */
const RECIPES = new Map(
  Object.entries({
    mod: "write x - y * floor(x / y) for GLSL's mod(x, y), or x % y for the remainder with the sign of x",
    fmod: "write x % y",
    mul: "write a * b",
    inverse: "WGSL cannot invert a matrix, so pass the inverse in from the host, or write transpose(m) for a rotation",
    isnan: "test the bits, as in (bitcast<u32>(x) & 0x7fffffff) > 0x7f800000",
    isinf: "test the bits, as in (bitcast<u32>(x) & 0x7fffffff) == 0x7f800000",
    lessThan: "write a < b",
    greaterThan: "write a > b",
  }),
);

/** The end of a message about a function of another language, or nothing. */
export const recipeFor = (name: string): string => (RECIPES.has(name) ? `: ${RECIPES.get(name)}` : "");
