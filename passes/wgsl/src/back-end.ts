import type { BackEnd } from "@nanoshade/routes";
import { optimizeTree } from "./optimize.ts";
import type { WgslOptions } from "./options.ts";
import { plainWriter } from "./plain-writer.ts";
import type { WgslResult } from "./result.ts";

/** All that it takes to write what a strict front end has read. */
export const wgslWriter: BackEnd<string, WgslOptions, WgslResult> = { ...plainWriter, optimize: optimizeTree };
