/** Finds in Tree the statements that a person would have written: `for`, `while`, `else if`, `+=` and `++`. */
import {
  type Block,
  type BuiltinCall,
  type Expression,
  Has,
  type If,
  type Loop,
  Scalars,
  type Statement,
  type Store,
  sameNode,
  walk,
} from "@nanoshade/ir";
import type { Names } from "./names.ts";

/** A loop that tests before each trip. With no initializer and no update, it is a `while` loop. */
export interface ForLoop {
  /** A declaration, a store or a call. */
  readonly initializer: Statement | undefined;
  readonly condition: Expression;
  /** A store or a call. */
  readonly update: Statement | undefined;
  /** What follows the test. */
  readonly body: readonly Statement[];
}

const COMPOUND_OPERATORS = ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"];

const isUpdate = ({ kind }: Statement): boolean => kind === "store" || kind === "evaluate";

/** The condition that a loop tests before each trip, if it starts as `breakUnless` makes it. */
function entryCondition({ args: [body] }: Loop): Expression | undefined {
  const first = body.args[0];
  if (first?.kind !== "if" || body.op) return undefined;
  const [condition, accept, reject] = first.args;
  return accept.args.length === 0 && reject.args.length === 1 && reject.args[0].kind === "break"
    ? condition
    : undefined;
}

/** Whether the continuing block is at most one update, which uses nothing that the loop's body declares. */
function fitsForHeader({ args: [, continuing] }: Loop, declaredInHeader: unknown, names: Names): boolean {
  if (continuing.args.length === 0) return true;
  if (continuing.args.length > 1 || continuing.op || !isUpdate(continuing.args[0])) return false;
  let fits = true;
  walk(continuing, ({ kind, op }) => {
    if (kind === "value" || kind === "variable") fits &&= op === declaredInHeader || names.isInScope(op);
  });
  return fits;
}

function headed(loop: Loop, initializer: Statement | undefined, names: Names): ForLoop | undefined {
  const condition = entryCondition(loop);
  if (!condition || !fitsForHeader(loop, initializer?.op, names)) return undefined;
  return { initializer, condition, update: loop.args[1].args[0], body: loop.args[0].args.slice(1) };
}

/** A loop, or a block of one statement and a loop, as a `for` loop if it can be one. `names` says what is in scope. */
export function forLoopOf(node: Loop | Block, names: Names): ForLoop | undefined {
  if (node.kind === "loop") return headed(node, undefined, names);
  const { 0: first, 1: second } = node.args;
  if (node.op || node.args.length !== 2 || second.kind !== "loop") return undefined;
  const declares = first.kind === "var" || first.kind === "let" || first.kind === "const";
  return declares || isUpdate(first) ? headed(second, first, names) : undefined;
}

/** The `if` that is all of another's `else`. */
export function elseIfOf({ args }: If): If | undefined {
  const reject = args[2];
  return reject.args.length === 1 && reject.args[0].kind === "if" && !reject.op ? reject.args[0] : undefined;
}

/** For a store that can be written `target op= right`: the operation, whose second operand is `right`. */
export function compoundOperationOf({ args: [pointer, value] }: Store): BuiltinCall | undefined {
  const isCompound =
    value.kind === "builtin" &&
    value.args.length === 2 &&
    value.args[0].kind === "load" &&
    sameNode(value.args[0].args[0], pointer) &&
    !(pointer.has & Has.Effect) &&
    COMPOUND_OPERATORS.includes(value.op.name);
  return isCompound ? value : undefined;
}

/** Whether a compound operation adds or subtracts a literal 1 from an integer, as `++` and `--` do. */
export function isIncrement({ op: { name }, type, args }: BuiltinCall): boolean {
  const step = args[1];
  const isOne = step.kind === "constant" && step.op.value === 1 && !step.op.name;
  return isOne && type.kind === "scalar" && (type.bit & Scalars.integer) !== 0 && (name === "+" || name === "-");
}
