import type { BackEnd } from "@nanoshade/routes";
import { emitWgsl } from "./emit/emit-wgsl.ts";
import { minify } from "./emit/minify.ts";
import { optimizeTree } from "./optimize.ts";
import type { WgslOptions } from "./options.ts";
import { type WgslResult, wgslResult } from "./result.ts";

/** All that it takes to write what a strict front end has read. */
export const wgslWriter: BackEnd<string, WgslOptions, WgslResult> = {
  optimize: optimizeTree,
  write: emitWgsl,
  minify,
  result: wgslResult,
};
