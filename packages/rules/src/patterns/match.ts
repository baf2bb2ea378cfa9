/** Finds the operands that the variables of a pattern stand for. */
import {
  type Expression,
  Has,
  make,
  mayFailEarly,
  type Node,
  numberOf,
  type PointerType,
  type Sym,
  sameNode,
  scalarOf,
} from "@nanoshade/ir";
import type { Rule, Typing } from "./rule.ts";

/** The expression that gives a named value, where that can be evaluated again. Otherwise the operand itself. */
export type Definitions = (operand: Expression) => Expression;

/** An operation that is known to need no guard is also the one that has a guard. One with more promises is not. */
function sameOperation(pattern: Expression, node: Expression): boolean {
  if (pattern.kind !== node.kind || pattern.args.length !== node.args.length) return false;
  if (pattern.kind === "builtin") return node.op === pattern.op || node.op === pattern.op.unguarded;
  return pattern.kind === "convert" || pattern.kind === "index" || String(pattern.op) === String(node.op);
}

function isRisky(node: Node): boolean {
  if (node.kind === "builtin") return node.op.row.guard !== undefined && node.op === node.op.unguarded;
  if (node.kind !== "load") return node.op === "unguarded";
  // Another invocation may be writing it.
  const { space, access } = node.args[0].type as PointerType;
  return access !== "read" && space !== "function" && space !== "private";
}

/** Whether nothing could tell, or go wrong, if this were evaluated where an `&&` or `||` now skips it. */
const mayBeSpeculated = (node: Node): boolean =>
  !(node.has & (Has.Effect | Has.Collective)) &&
  !mayFailEarly(node) &&
  !isRisky(node) &&
  node.args.every(mayBeSpeculated);

class Matcher {
  /** In the order of evaluation. */
  readonly operands = new Map<Sym, Expression>();
  /** The `Has` bits of the operands that were found twice. */
  repeated = 0;
  private readonly constants: readonly string[];
  private readonly definitionOf: Definitions;

  constructor(constants: readonly string[], definitionOf: Definitions) {
    this.constants = constants;
    this.definitionOf = definitionOf;
  }

  matches(pattern: Expression, operand: Expression, isConditional: boolean): boolean {
    if (pattern.type !== operand.type) return false;
    const node = this.definitionOf(operand);
    if (pattern.kind === "constant") return sameNode(pattern, node);
    if (pattern.kind === "value") {
      if (!this.constants.includes(pattern.op.name)) return this.bind(pattern.op, operand, isConditional);
      return node.kind === "constant" && this.bind(pattern.op, node, false);
    }
    if (!sameOperation(pattern, node)) return false;
    const parts: readonly Expression[] = pattern.args;
    return parts.every((part, i) =>
      this.matches(part, this.operandFor(pattern, i, node), isConditional || (node.kind === "logical" && i > 0)),
    );
  }

  /** `v * 2` and `v * vec3(2)` are one operation, so a pattern for the first also matches the second. */
  private operandFor(pattern: Expression, position: number, node: Expression): Expression {
    const operand = node.args[position] as Expression;
    const isMixed =
      pattern.kind === "builtin" && pattern.op.form === "binary" && pattern.args[position].type.kind === "scalar";
    if (!isMixed || operand.type.kind !== "vector" || operand.type !== node.type) return operand;
    const value = numberOf(this.definitionOf(operand));
    return value === undefined ? operand : make.constant(scalarOf(operand.type), value, operand.span);
  }

  private bind(symbol: Sym, operand: Expression, isConditional: boolean): boolean {
    const first = this.operands.get(symbol);
    if (first) {
      this.repeated |= operand.has;
      return sameNode(this.definitionOf(first), this.definitionOf(operand));
    }
    this.operands.set(symbol, operand);
    return !isConditional || mayBeSpeculated(operand);
  }
}

/** What each variable stands for, in the order of evaluation, if the left side matches. */
export function match(
  rule: Rule,
  { before }: Typing,
  node: Expression,
  definitionOf: Definitions,
): Map<Sym, Expression> | undefined {
  const matcher = new Matcher(rule.constants, definitionOf);
  if (!matcher.matches(before, node, false)) return undefined;
  // In `x + f() - x`, the call may change `x`.
  const mayDiffer = matcher.repeated & (Has.Read | Has.Effect) && node.has & Has.Effect;
  return mayDiffer ? undefined : matcher.operands;
}
