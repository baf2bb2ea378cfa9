import { fact } from "./fact.ts";

/** What SPIR-V can say and WGSL cannot. */
// biome-ignore format: a table reads best with a row to a line
export const SPIRV_ONLY = {
  "shared-override-id": fact("two overrides with one id", undefined, ({ overrides }) =>
    overrides.some(({ id }, i) => id !== undefined && id === overrides[i - 1]?.id)),
  "io-variable": fact("a variable in the input or output space", undefined, ({ globals }) =>
    globals.some((global) => global.io !== undefined)),
};
