import type { TreeFunction } from "../../module.ts";
import type { Sym } from "../../symbol.ts";
import { Behavior, behaviorOf } from "../../tree/behavior.ts";
import { Has } from "../../tree/features.ts";
import type { Loop, Node } from "../../tree/node.ts";
import { walkWhere } from "../../tree/walk.ts";
import type { LoopTest, Trip } from "./solve.ts";
import { numberTerm } from "./terms.ts";
import { joinStates, type State, Tracer, variableSetBy } from "./tracer.ts";

/** The loop whose statements are being run. */
interface Context {
  readonly tests: LoopTest[];
  /** The `if`s and the `break if` that are those tests, with the position of the operand that leaves. */
  readonly tested: Map<Node, number>;
  /** The states at its `continue` statements so far, joined. */
  continued: State | undefined;
}

/** Whether a statement has a way out of the loop that it stands in, other than those in `known`. */
function mayLeave(node: Node, breaksOut: boolean, known: Map<Node, number>, labels: ReadonlySet<Sym>): boolean {
  // A node that stands in two places is excused in only one.
  const tested = known.get(node);
  known.delete(node);
  if (node.type.kind !== "void") return false;
  if (node.kind === "break" || node.kind === "break-if") return breaksOut && tested === undefined;
  if (node.kind === "return" || node.kind === "exit") return !labels.has(node.op as Sym);
  if (node.kind === "discard") return node.op !== undefined;
  const inside = node.kind === "labelled" ? new Set(labels).add(node.op) : labels;
  const holdsBreaks = node.kind === "loop" || node.kind === "switch";
  return (node.args as readonly Node[]).some(
    (arg, i) => i !== tested && mayLeave(arg, breaksOut && !holdsBreaks, known, inside),
  );
}

function variablesSetIn(statement: Node): Set<Sym> {
  const variables = new Set<Sym>();
  walkWhere(statement, Has.Effect | Has.VariableDeclaration, (node) => {
    const variable = variableSetBy(node);
    if (variable) variables.add(variable);
  });
  return variables;
}

/** Each method gives the state at the end of its statement, or nothing if that is not reached. It may reuse the one given. */
class TreeTracer extends Tracer {
  /** `undefined` for a loop that stands in two places, where it may run differently. */
  readonly trips = new Map<Node, Trip | undefined>();

  /** With `isOnEveryTrip`, the statement is run once by each trip that has come so far and not continued. */
  statement(node: Node, state: State, loop: Context | undefined, isOnEveryTrip: boolean): State | undefined {
    const tests = isOnEveryTrip && !loop?.continued ? loop?.tests : undefined;
    switch (node.kind) {
      case "block": {
        let current: State | undefined = state;
        for (const each of node.args) current &&= this.statement(each, current, loop, isOnEveryTrip);
        return current;
      }
      case "if": {
        const [test, ...arms] = node.args;
        const condition = this.term(test, state);
        const leaving = tests ? arms.findIndex((arm) => !(behaviorOf(arm) & (Behavior.Next | Behavior.Continue))) : -1;
        if (leaving >= 0) {
          tests?.push({ condition, leavesIf: leaving === 0 });
          loop?.tested.set(node, leaving + 1);
        }
        // Each trip that goes on from a test takes its other arm.
        const ends = arms.map((arm, i) => this.statement(arm, new Map(state), loop, leaving === 1 - i));
        return joinStates(condition, ends[0], ends[1]);
      }
      case "break-if":
        tests?.push({ condition: this.term(node.args[0], state), leavesIf: true });
        if (tests) loop?.tested.set(node, 0);
        return state;
      case "loop":
        return this.loop(node, state);
      case "switch":
      case "labelled": {
        // Whichever way these end, only what they set has changed.
        const parts = node.kind === "switch" ? node.args.slice(1).map(({ args }) => args[0] as Node) : node.args;
        for (const part of parts) this.statement(part, new Map(state), loop, false);
        for (const variable of variablesSetIn(node)) state.delete(variable);
        return state;
      }
      case "extended":
        // Its block may run any number of times.
        for (const variable of variablesSetIn(node)) state.delete(variable);
        this.statement(node.args[1], new Map(state), undefined, false);
        return state;
      case "continue":
        if (loop) loop.continued = joinStates(undefined, loop.continued, state);
        return undefined;
      case "break":
      case "return":
      case "exit":
        return undefined;
      case "discard":
        return node.op ? undefined : state;
      default:
        this.run(node, state);
        return state;
    }
  }

  private loop(node: Loop, state: State): State {
    const variables = variablesSetIn(node);
    const atStart = new Map(state);
    const starts = this.enterLoop(variables, atStart);
    const context: Context = { tests: [], tested: new Map(), continued: undefined };
    const afterBody = this.statement(node.args[0], atStart, context, true);
    const continued = joinStates(undefined, afterBody, context.continued);
    const atEnd = continued && this.statement(node.args[1], continued, { ...context, continued: undefined }, true);
    const counters = new Map([...starts].map(([each, start]) => [each, { start, next: atEnd?.get(each.symbol) }]));
    const tests = atEnd ? context.tests : [{ condition: numberTerm(1), leavesIf: true }];
    const hasOtherExits = node.args.some((part) => mayLeave(part, true, new Map(context.tested), new Set()));
    this.trips.set(node, this.trips.has(node) ? undefined : { counters, tests, hasOtherExits });
    for (const variable of variables) state.delete(variable);
    return state;
  }
}

/** What a trip does, for each loop of a function that can be reached. */
export function treeTrips(fn: TreeFunction): ReadonlyMap<unknown, Trip | undefined> {
  const tracer = new TreeTracer(fn);
  tracer.statement(fn.body, new Map(), undefined, false);
  return tracer.trips;
}
