import type { Stage, Tree } from "@nanoshade/ir";
import { fixedOverrides } from "@nanoshade/ir";
import { type Context, SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { assemble } from "./assemble.ts";
import { Checker, type CheckOptions } from "./checker.ts";
import { checkExpression } from "./expressions.ts";
import { checkFunction } from "./functions.ts";
import { checkBlock, checkGlobalDeclaration, checkQualification } from "./globals.ts";
import { leaveLoopsAfterDiscard } from "./leave-loops-after-discard.ts";
import type { Operand } from "./operand.ts";
import { checkStatement } from "./statements.ts";
import { checkDefaultPrecision } from "./types.ts";

/** Ties the knot between the files that check each kind of expression and statement, and those that dispatch to them. */
class StageChecker extends Checker {
  expression(expression: Syntax.Expression, isUsed = true): Operand {
    return checkExpression(this, expression, isUsed);
  }

  statement(statement: Syntax.Statement): void {
    checkStatement(this, statement);
  }

  /** Stops at the first fault outside a function's body, since what follows may depend on it. */
  checkDeclarations(): this {
    try {
      for (const declaration of this.syntax.declarations) {
        this.span = declaration.span;
        if (declaration.kind === "function") checkFunction(this, declaration);
        else if (declaration.kind === "declaration") checkGlobalDeclaration(this, declaration);
        else if (declaration.kind === "interface-block") checkBlock(this, declaration);
        else if (declaration.kind === "qualification") checkQualification(this, declaration);
        else checkDefaultPrecision(this, declaration);
      }
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      this.problems.push(error);
    }
    return this;
  }
}

/** Checks one stage, and gives its Tree, which has a `stageInterface`. */
export function checkStage(syntax: Syntax.Module, stage: Stage, context: Context<unknown>): Tree {
  if (stage === "compute" && syntax.version < 310)
    throw new SourceError(
      "stage",
      "a compute shader needs '#version 310 es' or later",
      syntax.declarations[0]?.span ?? syntax.end,
    );
  const options = context.options as CheckOptions;
  let c = new StageChecker(syntax, stage, options, []).checkDeclarations();
  // Only the uses of a specialization constant show that it must be a plain one from its declaration on.
  if (c.frozenIds.size > 0) c = new StageChecker(syntax, stage, options, c.frozenIds).checkDeclarations();
  const last = c.problems.findLast((problem) => problem instanceof SourceError);
  for (const problem of c.problems) if (problem !== last) context.report(problem);
  if (last) throw last;
  for (const fixed of c.fixedOverrides) context.record(fixedOverrides, fixed);
  return context.run(leaveLoopsAfterDiscard, assemble(c));
}
