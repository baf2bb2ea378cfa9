/** The ways to rewrite the exits from one labelled block, which holds no other. */
import { type Expression, Has, make, type Node, type Statement, Sym, u32, voidType, withArgs } from "@nanoshade/ir";
import { NO_SPAN } from "@nanoshade/pipeline";
import { Cost, MAX_NESTING, nestingOf } from "./nesting.ts";
import {
  blockOf,
  declareFlag,
  exitFrom,
  hasLooseJump,
  holdsStatements,
  ifElse,
  jump,
  mayEnd,
  truth,
} from "./statements.ts";

export function exits(node: Node, label: Sym): boolean {
  if (!(node.has & Has.Label)) return false;
  return node.op === label || (node.args as readonly Node[]).some((arg) => exits(arg, label));
}

/** What an exit becomes. */
interface Way {
  readonly statement: Statement;
  /** Set first, to tell the code after a loop or a switch to keep going. */
  readonly flag?: Expression;
}

function redirectIn<N extends Node>(node: N, label: Sym, way: Way, isLast: boolean): N {
  if (!(node.has & Has.Label)) return node;
  if (node.kind === "block") return withArgs(node, redirect(node.args, label, way, isLast));
  const args = (node.args as readonly Node[]).map((arg) => redirectIn(arg, label, way, isLast && node.kind !== "loop"));
  return withArgs(node, args);
}

/** Whether a jump means the same inside a statement as before it. A labelled exit counts only where it can be dissolved. */
function passesThrough({ kind }: Statement, { statement }: Way): boolean {
  if (kind === "loop") return statement.kind === "return";
  return kind !== "switch" || statement.kind === "return" || statement.kind === "continue";
}

/** Replaces each exit by `way`. With `atEnd`, running off the end of these statements is as good. */
export function redirect(statements: readonly Statement[], label: Sym, way: Way, atEnd: boolean): Statement[] {
  const out: Statement[] = [];
  statements.forEach((statement, i) => {
    const isLast = atEnd && i === statements.length - 1;
    if (!exits(statement, label)) out.push(statement);
    else if (statement.kind === "exit") {
      if (way.flag) out.push(make.store(way.flag, truth(true)));
      if (!isLast) out.push(way.statement);
    } else if (passesThrough(statement, way)) out.push(redirectIn(statement, label, way, isLast));
    else {
      const endsOtherwise = !isLast && mayEnd(statement);
      const flag = way.flag ?? (endsOtherwise ? declareFlag("leave", out) : undefined);
      out.push(redirectIn(statement, label, { statement: jump("break"), flag }, true));
      if (endsOtherwise) out.push(ifElse(make.load(flag as Expression), [way.statement]));
      else if (!isLast) out.push(way.statement);
    }
  });
  return out;
}

/** Past this many early exits in a row, a `break` reads better than one more `else`. */
const MAX_ELSES = 6;

function moveIntoElse(statements: readonly Statement[], label: Sym, room: number): readonly Statement[] | undefined {
  const at = statements.findIndex((statement) => exits(statement, label));
  if (at < 0) return statements;
  const statement = statements[at];
  const out = statements.slice(0, at);
  if (statement.kind === "exit") return out;
  if (statement.kind !== "if" || statement.args[1].op || statement.args[2].op) return undefined;
  const rest = statements.slice(at + 1);
  const [condition, ...arms] = statement.args;
  const goesOn = arms.map((arm) => rest.length > 0 && mayEnd(arm));
  if (goesOn[0] && goesOn[1]) return undefined;
  if (rest.length > 0 && room === 0) return undefined;
  const [accept, reject] = arms.map(({ args }, i) =>
    goesOn[i] ? moveIntoElse([...args, ...rest], label, room - 1) : moveIntoElse(args, label, room),
  );
  return accept && reject && [...out, ifElse(condition, accept, reject)];
}

/**
 * `if c { a; exit; } b` is `if c { a } else { b }`. Gives nothing if some exit is not of that kind, or if statements
 * at this depth would then nest too deeply.
 */
export function dissolve(
  statements: readonly Statement[],
  label: Sym,
  depth: number,
): readonly Statement[] | undefined {
  const outOfLoops = redirect(statements, label, { statement: exitFrom(label) }, true);
  const dissolved = moveIntoElse(outOfLoops, label, MAX_ELSES);
  if (!dissolved || dissolved === outOfLoops) return dissolved;
  const nesting = nestingOf(blockOf(dissolved));
  return depth + nesting <= MAX_NESTING || nesting <= nestingOf(blockOf(statements)) + Cost.Label
    ? dissolved
    : undefined;
}

function breaksToExits(node: Node, label: Sym): Node {
  if (node.kind === "break") return exitFrom(label);
  if (!holdsStatements(node) || !hasLooseJump(node, "break")) return node;
  const args = (node.args as readonly Node[]).map((arg) => breaksToExits(arg, label));
  return withArgs(node, args);
}

/** Puts the statements in `switch 0u { default: { … } }`, which `break` leaves. */
export function wrapInSwitch(statements: readonly Statement[], label: Sym): Statement[] {
  const outer = new Sym("label", "outer", voidType);
  const way = { statement: jump("break") };
  const shielded = statements.map((statement) => breaksToExits(statement, outer) as Statement);
  const only = make.statement("case", ["default"], [make.block(redirect(shielded, label, way, true))], NO_SPAN);
  return redirect([make.statement("switch", undefined, [make.constant(u32, 0), only], NO_SPAN)], outer, way, false);
}
