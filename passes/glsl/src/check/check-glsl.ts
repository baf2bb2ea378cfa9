import type { Stage, Tree } from "@nanoshade/ir";
import { type Context, SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";

/** Checks one stage, and gives its Tree, which has a `stageInterface`. */
export function checkStage(syntax: Syntax.Module, stage: Stage, _context: Context<unknown>): Tree {
  throw new SourceError("unsupported", `a ${stage} shader in GLSL cannot be checked yet`, syntax.end);
}
