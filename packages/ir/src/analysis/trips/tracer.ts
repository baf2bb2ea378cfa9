/** Runs the code of a function once, on terms in place of numbers. */

import type { Sym } from "../../symbol.ts";
import type { Expression, Node } from "../../tree/node.ts";
import { storedType } from "../../types/type.ts";
import { type AnyFunction, walkAll } from "../call-graph.ts";
import { type CounterTerm, choiceTerm, numberTerm, operationTerm, type Term } from "./terms.ts";

/** What each variable holds. One that is left out may hold anything. */
export type State = Map<Sym, Term>;

/** With more variables than this, a state forgets the oldest, which keeps the work at each branch bounded. */
const MAX_VARIABLES = 256;

/** What variables hold after either of two paths, of which the first is taken if `condition` holds. */
export function joinStates(condition: Term, yes: State | undefined, no: State | undefined): State | undefined {
  if (!yes || !no) return yes ?? no;
  const joined: State = new Map();
  for (const [symbol, first] of yes) {
    const second = no.get(symbol);
    const term = first === second ? first : first && second && choiceTerm(condition, first, second);
    if (term) joined.set(symbol, term);
  }
  return joined;
}

/** The variable that a statement gives a value as a whole, if any. */
export function variableSetBy(node: Node): Sym | undefined {
  if (node.kind === "var") return node.op;
  return node.kind === "store" && node.args[0].kind === "variable" ? node.args[0].op : undefined;
}

export class Tracer {
  /** The terms of the `let`s and the phis. */
  readonly values = new Map<Sym, Term>();
  /** The variables whose address is used, through which anything may be stored. */
  private readonly escaped = new Set<Sym>();

  constructor(fn: AnyFunction) {
    const note = (node: Node): void => {
      for (const [i, arg] of (node.args as readonly Node[]).entries()) {
        const isTransfer = i === 0 && (node.kind === "load" || node.kind === "store");
        if (arg.kind === "variable" && !isTransfer) this.escaped.add(arg.op);
      }
    };
    walkAll(fn, note);
  }

  term(node: Expression, state: State): Term {
    if (node.type.kind !== "scalar") return undefined;
    if (node.kind === "constant") return numberTerm(Number(node.op.value));
    if (node.kind === "value") return this.values.get(node.op);
    if (node.kind === "load") return node.args[0].kind === "variable" ? state.get(node.args[0].op) : undefined;
    const operands = (node.args as readonly Expression[]).map((arg) => this.term(arg, state));
    if (node.kind !== "logical") return operationTerm(node, operands);
    const [left, right] = operands;
    return node.op === "&&" ? choiceTerm(left, right, numberTerm(0)) : choiceTerm(left, numberTerm(1), right);
  }

  /** Runs a statement that holds no others. */
  run(node: Node, state: State): void {
    if (node.kind === "let") this.values.set(node.op, this.term(node.args[0], state));
    const variable = variableSetBy(node);
    if (!variable || !this.follows(variable)) return;
    const value = node.args[node.kind === "var" ? 0 : 1] as Expression | undefined;
    const term = value ? this.term(value, state) : numberTerm(0);
    state.delete(variable);
    if (term) state.set(variable, term);
    if (state.size > MAX_VARIABLES) state.delete(state.keys().next().value as Sym);
  }

  /** Makes a counter of each of these variables, for the start of a trip. Gives what each held before. */
  enterLoop(variables: Iterable<Sym>, state: State): Map<CounterTerm, Term> {
    const starts = new Map<CounterTerm, Term>();
    for (const symbol of variables) {
      if (!this.follows(symbol)) continue;
      const counter = { kind: "counter", symbol, height: 1 } as const;
      starts.set(counter, state.get(symbol));
      if (state.has(symbol) || state.size < MAX_VARIABLES) state.set(symbol, counter);
    }
    return starts;
  }

  private follows(variable: Sym): boolean {
    return variable.kind !== "global" && storedType(variable.type).kind === "scalar" && !this.escaped.has(variable);
  }
}
