/** Evaluates the operands of a template or a rule once and in order, with no more `let`s than that takes. */
import { type Builder, type Expression, Has, type Node, ORDERED, ownFeatures, type Sym } from "@nanoshade/ir";

/** The use of an operand or, with no symbol, an act of the code itself whose order matters. */
interface Step {
  readonly symbol: Sym | undefined;
  /** It may happen any number of times. */
  readonly isConditional: boolean;
}

function stepsOf(code: Node, operands: ReadonlyMap<Sym, Expression>): Step[] {
  const steps: Step[] = [];
  const visit = (node: Node, isConditional: boolean): void => {
    const holdsBlocks = node.type.kind === "void" && node.kind !== "call" && node.kind !== "builtin";
    for (const [i, arg] of node.args.entries())
      visit(arg, isConditional || holdsBlocks || (node.kind === "logical" && i > 0));
    if (operands.has(node.op as Sym)) steps.push({ symbol: node.op as Sym, isConditional });
    else if (ownFeatures(node) & ORDERED) steps.push({ symbol: undefined, isConditional });
  };
  visit(code, false);
  return steps;
}

/** Dropping the last use of a binding or an override would change the shader's interface. */
const MUST_STAY = Has.Effect | Has.Collective | Has.Reference;

/**
 * Gives what to put in `code` for each symbol, so that it is as if the operands were evaluated in the order of the map,
 * and then the code. One that cannot simply stand where it is used is evaluated through `b`.
 */
export function evaluateOnce(b: Builder, code: Node, operands: ReadonlyMap<Sym, Expression>): Map<Sym, Expression> {
  const steps = stepsOf(code, operands);
  const ordered = [...operands].filter(([, { has }]) => has & ORDERED).map(([symbol]) => symbol);
  const orderedSteps = steps.filter(({ symbol }) => !symbol || ordered.includes(symbol));
  const keepsOrder =
    orderedSteps.length >= ordered.length &&
    orderedSteps.every(({ symbol, isConditional }, i) => symbol === ordered[i] && !(symbol && isConditional));
  const hasEffect = [code, ...operands.values()].some(({ has }) => has & Has.Effect);
  const mustGoFirst = keepsOrder ? 0 : hasEffect ? ORDERED : Has.Collective;

  const placed = new Map<Sym, Expression>();
  for (const [symbol, operand] of operands) {
    const uses = steps.filter((step) => step.symbol === symbol).length;
    if (uses > 0) placed.set(symbol, uses > 1 || operand.has & mustGoFirst ? b.pin(operand) : operand);
    else if (operand.has & MUST_STAY) b.evaluate(operand);
  }
  return placed;
}
