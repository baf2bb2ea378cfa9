import { passes } from "@nanoshade/compiler";
import type { Tree } from "@nanoshade/ir";
import { CompileError, pipeline } from "@nanoshade/pipeline";
import { type Dialect, PLAIN_WGSL } from "../dialect.ts";

/** The Tree of a module, or the error that shows it not to be valid. */
export function checked(source: string, { parse, typecheck }: Dialect = PLAIN_WGSL): Tree | CompileError {
  try {
    return pipeline(parse, typecheck, passes.checkUniformity).run(source).output;
  } catch (error) {
    if (error instanceof CompileError) return error;
    throw error;
  }
}
