import { pipeline } from "@nanoshade/pipeline";
import { dropUnreachable } from "./drop-unreachable.ts";
import { emitMinifiedWgsl } from "./emit-wgsl.ts";

/** Stands in for `emit-wgsl` to give the smallest text. */
export const minify = pipeline(dropUnreachable, emitMinifiedWgsl);
