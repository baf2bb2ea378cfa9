/** What WGSL's own rules reject. Unlike the wider facts that they are part of, no valid source has these. */
import { SourceError } from "@nanoshade/pipeline";
import { mapShared } from "../lists.ts";
import { checkAliasing } from "../tree/aliasing.ts";
import { Has } from "../tree/features.ts";
import { decides, foldOrReject } from "../tree/fold.ts";
import { type Expression, type Node, withArgs } from "../tree/node.ts";
import type { Program } from "./fact.ts";
import { rootsOf } from "./has-node.ts";

function isRejectedBy<Subject>(check: (subject: Subject) => unknown, subject: Subject): boolean {
  try {
    check(subject);
    return false;
  } catch (error) {
    if (error instanceof SourceError) return true;
    throw error;
  }
}

/** Evaluates the const-expressions at and below a node, as WGSL does when it is given their text. */
function evaluated(node: Node): Node {
  if ((node.has & Has.EarlyFailure) === 0) return node;
  const operands: readonly Node[] = node.args;
  const first = node.kind === "logical" ? (evaluated(node.args[0]) as Expression) : undefined;
  if (node.kind === "logical" && first && decides(node.op, first)) return first;
  const args = mapShared(operands, (arg) => (first && arg === operands[0] ? first : evaluated(arg)));
  if (node.type.kind === "void") return node;
  return foldOrReject((args === operands ? node : withArgs(node, args)) as Expression);
}

const isInvalid = (root: Node | undefined): boolean =>
  root !== undefined && (root.has & Has.EarlyFailure) !== 0 && isRejectedBy(evaluated, root);

export const hasInvalidConstant = ({ functions, overrides, globals }: Program): boolean =>
  functions.some((fn) => ("body" in fn ? isInvalid(fn.body) : rootsOf(fn).some(isInvalid))) ||
  overrides.some(({ initializer }) => isInvalid(initializer)) ||
  globals.some(({ initializer }) => isInvalid(initializer));

export const hasConflictingAlias = (program: Program): boolean =>
  program.language === "tree" && isRejectedBy(checkAliasing, program.functions);
