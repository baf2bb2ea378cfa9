import type { BackEnd } from "@nanoshade/routes";
import { emitWgsl } from "./emit/emit-wgsl.ts";
import { minify } from "./emit/minify.ts";
import type { WgslOptions } from "./options.ts";
import { type WgslResult, wgslResult } from "./result.ts";

/** It neither ports nor optimizes, each of which a bundle may do without. */
export const plainWriter: BackEnd<string, WgslOptions, WgslResult> = { write: emitWgsl, minify, result: wgslResult };
