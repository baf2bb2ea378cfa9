import { passes } from "@nanoshade/compiler";
import type { Tree } from "@nanoshade/ir";
import { CompileError, pipeline } from "@nanoshade/pipeline";

/** The Tree of a module, or the error that shows it not to be valid. */
export function checked(source: string): Tree | CompileError {
  try {
    return pipeline(passes.parse, passes.typecheck, passes.checkUniformity).run(source).output;
  } catch (error) {
    if (error instanceof CompileError) return error;
    throw error;
  }
}
