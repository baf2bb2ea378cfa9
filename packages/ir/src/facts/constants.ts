import { MAX_OVERRIDE_ID } from "../limits.ts";
import { mapShared } from "../lists.ts";
import type { Global } from "../module.ts";
import { holdsEarlyRisk, mayFailEarly } from "../tree/early.ts";
import { Has } from "../tree/features.ts";
import { decides, foldOrReject } from "../tree/fold.ts";
import { type Expression, type Node, withArgs } from "../tree/node.ts";
import type { Program } from "./fact.ts";
import { rootsOf } from "./has-node.ts";
import { incidental, inGlobals, inProgram, isRejectedBy } from "./rows.ts";

const hasBitcast = ({ kind, has, args }: Node): boolean =>
  (kind === "bitcast" && (has & Has.Override) === 0) || args.some(hasBitcast);

/** Constants are finite, so an infinity or a NaN is a bitcast of one. Any other such bitcast has been folded. */
export const startsNonFinite = ({ initializer }: Pick<Global, "initializer">): boolean =>
  initializer !== undefined && hasBitcast(initializer);

function hasUnusableId({ overrides }: Program): boolean {
  if (overrides.length === 0) return false;
  const ids = overrides.map(({ id }) => id ?? -1).filter((id) => id >= 0);
  return new Set(ids).size < ids.length || ids.some((id) => id > MAX_OVERRIDE_ID);
}

/** Evaluates the const-expressions at and below a node. */
function evaluated(node: Node): Node {
  const operands: readonly Node[] = node.args;
  const first = node.kind === "logical" ? (evaluated(node.args[0]) as Expression) : undefined;
  if (node.kind === "logical" && first && decides(node.op, first)) return first;
  const args = mapShared(operands, (arg) => (first && arg === operands[0] ? first : evaluated(arg)));
  if (node.type.kind === "void" || (args === operands && !mayFailEarly(node))) return node;
  return foldOrReject((args === operands ? node : withArgs(node, args)) as Expression);
}

const isInvalid = (root: Node | undefined): boolean =>
  root !== undefined && holdsEarlyRisk(root, false) && isRejectedBy(evaluated, root);

const hasInvalidConstant = ({ functions, overrides, globals }: Program): boolean =>
  functions.some((fn) => ("body" in fn ? isInvalid(fn.body) : rootsOf(fn).some(isInvalid))) ||
  overrides.some(({ initializer }) => isInvalid(initializer)) ||
  globals.some(({ initializer }) => isInvalid(initializer));

const hasEarlyFailure = ({ functions }: Program): boolean =>
  functions.some((fn) => ("body" in fn ? [fn.body] : rootsOf(fn)).some((root) => holdsEarlyRisk(root, true)));

/** What is known before a shader runs. A valid program can have an `early-failure`, but never an `invalid-constant`. */
// biome-ignore format: a table reads best with a row to a line
export const CONSTANTS = {
  "early-failure": incidental(inProgram("an expression that is evaluated, and may be rejected, before the shader runs", "defer-early-failures", hasEarlyFailure)),
  "invalid-constant": incidental(inProgram("a constant operand or a const-expression that is rejected", "defer-early-failures", hasInvalidConstant)),
  "non-finite-initializer": incidental(inGlobals("a variable that starts as an infinity or a NaN", "defer-non-finite-initializers", startsNonFinite)),
  "shared-override-id": incidental(inProgram(`two overrides with one id, or an id over ${MAX_OVERRIDE_ID}`, "separate-override-ids", hasUnusableId)),
};
