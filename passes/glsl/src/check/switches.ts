/** The cases of a Tree do not fall through, so clauses that do become one case, in which each is under an `if`. */

import { Behavior, behaviorOf, bool, type Case, type Expression, i32, make, type Statement } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { mismatch } from "./conversions.ts";
import { joined } from "./equality.ts";
import { knownValue, requireInteger } from "./known-values.ts";

type Selector = number | "default";

interface Clause {
  readonly selectors: Selector[];
  readonly statements: Statement[];
}

function checkLabel(
  c: Checker,
  { value, span }: Syntax.Label,
  selector: Expression,
  seen: Map<Selector, Span>,
): Selector {
  let label: Selector = "default";
  if (value) {
    const operand = c.capture(() => c.value(value)).result;
    requireInteger(operand, "a case");
    if (c.isEs && operand.type !== selector.type) throw mismatch("a case, like the selector,", operand, selector.type);
    const known = knownValue(c, operand, "a case") as number;
    label = selector.type === i32 ? known | 0 : known >>> 0;
  }
  const earlier = seen.get(label);
  if (earlier !== undefined)
    throw new SourceError("control-flow", `the switch already has ${value ? `a case ${label}` : "a default"}`, span, [
      { message: "it is here", span: earlier },
    ]);
  seen.set(label, span);
  return label;
}

function checkClauses(c: Checker, { body }: Syntax.Switch, selector: Expression): Clause[] {
  const clauses: Clause[] = [];
  const seen = new Map<Selector, Span>();
  for (const [i, statement] of body.entries()) {
    if (statement.kind === "label" && body[i - 1]?.kind !== "label") clauses.push({ selectors: [], statements: [] });
    const { selectors, statements } = clauses[clauses.length - 1];
    if (statement.kind === "label") selectors.push(checkLabel(c, statement, selector, seen));
    else for (const each of c.capture(() => c.statement(statement)).statements) statements.push(each);
  }
  const last = body.at(-1);
  if (c.isEs && last?.kind === "label")
    throw new SourceError("control-flow", "the last label of a switch needs a statement after it", last.span);
  return clauses;
}

/** The statements of a case, without the `break` that ends them or braces around them all. */
function trimmed(statements: readonly Statement[]): readonly Statement[] {
  const kept = statements.at(-1)?.kind === "break" ? statements.slice(0, -1) : statements;
  return kept.length === 1 && kept[0].kind === "block" && kept[0].args.at(-1)?.kind !== "loop"
    ? trimmed(kept[0].args)
    : kept;
}

/** Runs a chain of clauses from the one that the selector names. */
function emitChain(c: Checker, chain: readonly Clause[], selector: Expression): void {
  const hasEntered = chain.length > 2 ? c.local("falls_through", bool) : undefined;
  for (const [i, { selectors, statements }] of chain.slice(0, -1).entries()) {
    const isDefault = selectors.includes("default");
    const compared = (isDefault ? chain.slice(i + 1).flatMap((later) => later.selectors) : selectors) as number[];
    const matches = joined(
      c,
      isDefault ? "&&" : "||",
      compared.map((value) => c.op(isDefault ? "!=" : "==", selector, value)),
    );
    c.if(hasEntered && i > 0 && !isDefault ? joined(c, "||", [c.load(hasEntered), matches]) : matches, () => {
      if (hasEntered && i < chain.length - 2) c.store(hasEntered, c.constant(bool, 1));
      c.emitAll(statements);
    });
  }
  c.emitAll(trimmed(chain[chain.length - 1].statements));
}

export function checkSwitch(c: Checker, statement: Syntax.Switch): void {
  const operand = c.value(statement.selector);
  requireInteger(operand, "the selector of a switch");
  const outer = c.hoisted;
  c.hoisted = [];
  c.enclosing.push("switch");
  const clauses = c.scoped(() => checkClauses(c, statement, operand.node));
  c.enclosing.pop();
  c.emitAll(c.hoisted);
  c.hoisted = outer;
  c.span = statement.span;
  const chains: Clause[][] = [];
  let fallsThrough = false;
  for (const clause of clauses) {
    if (fallsThrough) chains[chains.length - 1].push(clause);
    else chains.push([clause]);
    fallsThrough = (behaviorOf(make.block(clause.statements)) & Behavior.Next) !== 0;
  }
  const selector =
    chains.length < clauses.length && operand.node.kind !== "value" ? c.let(operand.node, "selector") : operand.node;
  if (!clauses.some(({ selectors }) => selectors.includes("default")))
    chains.push([{ selectors: ["default"], statements: [] }]);
  const cases = chains.map(
    (chain): Case =>
      make.statement(
        "case",
        chain.flatMap(({ selectors }) => selectors),
        [c.block(() => emitChain(c, chain, selector))],
        c.span,
      ),
  );
  c.emit(make.statement("switch", undefined, [selector, ...cases], statement.span));
}
