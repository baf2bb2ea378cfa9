import { bool, type Expression, Has, type If, make, type Statement, type Store } from "@nanoshade/ir";
import { assignedBy, mentions } from "./mentions.ts";
import { MAX_EXPRESSION_DEPTH } from "./nesting.ts";
import { isNot, logical, negate } from "./statements.ts";

export interface ShortCircuit {
  readonly store: Statement;
  /** Whether it also stands for the statement before the `if`. */
  readonly takesPrevious: boolean;
  /** How many fewer times the variable is named. */
  readonly usesSaved: number;
}

/** `condition ? taken : other` as `&&` or `||`, if one of the two is a constant. */
function choice(condition: Expression, taken: Expression, other: Expression): Expression | undefined {
  if (other.kind !== "constant") return taken.kind === "constant" ? choice(negate(condition), other, taken) : undefined;
  // Made of constants alone, it would be evaluated early, and could then break a rule for const-expressions.
  if (!(condition.has & Has.Runtime)) return undefined;
  return other.op.value ? logical("||", negate(condition), taken) : logical("&&", condition, taken);
}

/** Recognizes an `if` that only gives a boolean variable the value of `&&` or `||`, in each way that compilers write it. */
export function asShortCircuit(node: If, previous: Statement | undefined): ShortCircuit | undefined {
  const [condition, accept, reject] = node.args;
  const variable = accept.args.length === 1 && reject.args.length <= 1 && assignedBy(accept.args[0]);
  if (!variable || accept.op || reject.op) return undefined;
  const [pointer, taken] = (accept.args[0] as Store).args;
  const takesPrevious = reject.args.length === 0;
  const otherwise = takesPrevious ? previous : reject.args[0];
  if (taken.type !== bool || assignedBy(otherwise) !== variable) return undefined;
  const other = (otherwise as Store).args[1];
  const depth = condition.height + Math.max(taken.height, other.height);
  if (depth > MAX_EXPRESSION_DEPTH) return undefined;

  let value: Expression | undefined;
  let usesSaved = 1;
  if (!takesPrevious) value = choice(condition, taken, other);
  else if (mentions(taken, variable) || node.has & Has.PointerLet) return undefined;
  else if (!mentions(condition, variable))
    value = other.kind === "constant" ? choice(condition, taken, other) : undefined;
  else {
    // `v = a; if v { v = b; }`
    const tested = isNot(condition) ? (condition.args[0] as Expression) : condition;
    if (tested.kind !== "load" || tested.args[0].op !== variable || !(other.has & Has.Runtime)) return undefined;
    value = logical(tested === condition ? "&&" : "||", other, taken);
    usesSaved = 2;
  }
  return value && { store: make.store(pointer, value), takesPrevious, usesSaved };
}
