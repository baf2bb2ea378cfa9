import { type ByStage, fixedOverrides, mapStages, type Stage, type Tree } from "@nanoshade/ir";
import { type Context, SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { assemble } from "./assemble.ts";
import { checkBlock } from "./blocks.ts";
import { Checker, type CheckOptions } from "./checker.ts";
import { checkExpression } from "./expressions.ts";
import { checkFunction } from "./functions.ts";
import { checkGlobalDeclaration } from "./globals.ts";
import { leaveLoopsAfterDiscard } from "./leave-loops-after-discard.ts";
import type { Operand } from "./operand.ts";
import { checkQualification } from "./qualifications.ts";
import { slotsSeenAs } from "./resources.ts";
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

function firstCheck(syntax: Syntax.Module, stage: Stage, options: CheckOptions): Checker {
  if (stage === "compute" && syntax.version < 310)
    throw new SourceError(
      "stage",
      "a compute shader needs '#version 310 es' or later",
      syntax.declarations[0]?.span ?? syntax.end,
    );
  return new StageChecker(syntax, stage, options, [], new Set()).checkDeclarations();
}

/**
 * Only uses show that a specialization constant must be a plain one from its declaration on, or that a texture holds
 * depths. `sharers` are the stages that have the same resources.
 */
function withHindsight(c: Checker, sharers: readonly Checker[]): Checker {
  const compared = new Set(sharers.flatMap((each) => slotsSeenAs(each, "depth")));
  const depthSlots = new Set(slotsSeenAs(c, "texture").filter((slot) => compared.has(slot)));
  if (c.frozenIds.size === 0 && depthSlots.size === 0) return c;
  return new StageChecker(c.syntax, c.stage, c.options, c.frozenIds, depthSlots).checkDeclarations();
}

function treeOf(c: Checker, context: Context<unknown>): Tree {
  const last = c.problems.findLast((problem) => problem instanceof SourceError);
  for (const problem of c.problems) if (problem !== last) context.report(problem);
  if (last) throw last;
  for (const fixed of c.fixedOverrides) context.record(fixedOverrides, fixed);
  return context.run(leaveLoopsAfterDiscard, assemble(c));
}

/** Checks one stage, and gives its Tree, which has a `stageInterface`. */
export function checkStage(syntax: Syntax.Module, stage: Stage, context: Context<unknown>): Tree {
  const c = firstCheck(syntax, stage, context.options as CheckOptions);
  return treeOf(withHindsight(c, [c]), context);
}

/** The same for stages that are given together. A compute stage is in a pipeline of its own. */
export function checkTogether(stages: ByStage<Syntax.Module>, context: Context<unknown>): ByStage<Tree> {
  const checked = mapStages(stages, (syntax, stage) => firstCheck(syntax, stage, context.options as CheckOptions));
  const drawing = [checked.vertex, checked.fragment].filter((c) => c !== undefined);
  return mapStages(checked, (c, stage) => treeOf(withHindsight(c, stage === "compute" ? [c] : drawing), context));
}
