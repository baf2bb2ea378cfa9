/** Runs statements once over terms, in order and into callees, to learn what holds on every way through them. */

import { type Call, type Loop, type Node, rootOf, type Sym, type TreeFunction, walk } from "@nanoshade/ir";
import { areSame, numberOf, partOf, type Term, term, UNKNOWN, withPart } from "./terms.ts";
import { isLocal } from "./value-flow.ts";

export interface Fact {
  readonly test: Term;
  readonly holds: boolean;
}

export interface State {
  /** What each variable and `let` holds, if it has been set. */
  readonly held: Map<unknown, Term>;
  readonly facts: readonly Fact[];
}

export interface Outcome extends State {
  /** What each operation and each read of shared memory came to, every time that it was reached. */
  readonly computed: ReadonlyMap<Node, readonly Term[]>;
}

export interface Surroundings {
  readonly functions: ReadonlyMap<Sym, TreeFunction>;
  /** Whether this much more work may be done. */
  readonly spend: (steps: number) => boolean;
}

/** A variable of the invocation's own, and the members and indices that lead into it. */
interface Place {
  readonly holder: unknown;
  readonly steps: readonly { readonly node: Node; readonly index: readonly Term[]; readonly at: number | undefined }[];
}

const MAX_DEPTH = 256;

export const heldBy = ({ held }: State, holder: unknown): Term =>
  held.get(holder) ?? term("start", { holder, path: [] });

const positionOf = ({ kind, op }: Node, index: readonly Term[]): number | undefined =>
  kind === "member" ? op : kind === "index" ? numberOf(index[0]) : undefined;

function applied(node: Node, args: readonly Term[]): Term {
  const at = positionOf(node, args.slice(1));
  return (at === undefined ? undefined : partOf(args[0], at)) ?? term("node", node, args);
}

class Trip {
  /** Nothing, where control cannot come. */
  state: State | undefined = { held: new Map(), facts: [] };
  isComplete = true;
  readonly computed = new Map<Node, Term[]>();
  /** The states in which control has jumped, by the kind of jump or by its label. Other jumps end the trip. */
  private readonly jumps = new Map<unknown, State[]>();
  private readonly places = new Map<unknown, Place>();
  private readonly surroundings: Surroundings;
  private depth = 0;

  constructor(surroundings: Surroundings) {
    this.surroundings = surroundings;
  }

  run(node: Node): Term {
    this.isComplete &&= this.depth < MAX_DEPTH && this.surroundings.spend(1);
    if (!this.state || !this.isComplete) return UNKNOWN;
    this.depth++;
    const result = node.type.kind === "void" && node.kind !== "call" ? this.act(node) : this.evaluate(node);
    this.depth--;
    return result ?? UNKNOWN;
  }

  round({ args }: Loop): void {
    this.catching("continue", () => this.run(args[0]));
    this.run(args[1]);
  }

  private evaluate(node: Node): Term {
    if (node.kind === "call") return this.call(node);
    if (node.kind === "value") return this.get(node.op);
    if (node.kind === "load" && isLocal(node.args[0])) {
      const { holder, steps } = this.placeOf(node.args[0]);
      return steps.reduce((whole, step) => applied(step.node, [whole, ...step.index]), this.get(holder));
    }
    if (node.kind !== "logical") {
      const value = applied(node, this.runAll(node.args));
      if (!this.computed.get(node)?.push(value)) this.computed.set(node, [value]);
      return value;
    }
    const left = this.run(node.args[0]);
    let right = UNKNOWN;
    this.either([() => (right = this.run(node.args[1])), () => undefined]);
    return term("choice", undefined, node.op === "&&" ? [left, right, left] : [left, left, right]);
  }

  private act(node: Node): undefined {
    const { kind } = node;
    if (kind === "let" || kind === "var") this.set(node.op, node.args[0] ? this.run(node.args[0]) : UNKNOWN);
    else if (kind === "store" && isLocal(node.args[0])) this.store(this.placeOf(node.args[0]), this.run(node.args[1]));
    else if (kind === "if") this.branch(this.run(node.args[0]), (side) => this.run(node.args[side ? 1 : 2]));
    else if (kind === "break-if") this.branch(this.run(node.args[0]), (side) => side && this.jump("break"));
    else if (kind === "break" || kind === "continue") this.jump(kind);
    else if (kind === "exit") this.jump(node.op);
    else if (kind === "labelled") this.catching(node.op, () => this.run(node.args[0]));
    else if (kind === "return") {
      this.set(kind, node.args[0] ? this.run(node.args[0]) : UNKNOWN);
      this.jump(kind);
    } else if (kind === "switch") {
      this.run(node.args[0]);
      this.catching("break", () => this.either(node.args.slice(1).map((arm) => () => this.run(arm))));
    } else if (kind === "loop") {
      // With all that it sets unknown, one round stands for any.
      this.forgetSetBy(node);
      this.catching("break", () => {
        this.round(node);
        this.state = undefined;
      });
    } else this.runAll(node.args);
  }

  private runAll(nodes: readonly Node[]): Term[] {
    return nodes.map((node) => this.run(node));
  }

  private get(holder: unknown): Term {
    return this.state ? heldBy(this.state, holder) : UNKNOWN;
  }

  private set(holder: unknown, value: Term): void {
    this.state?.held.set(holder, value);
  }

  private placeOf(pointer: Node): Place {
    if (pointer.args.length === 0) return this.places.get(pointer.op) ?? { holder: pointer.op, steps: [] };
    const { holder, steps } = this.placeOf(pointer.args[0] as Node);
    const index = this.runAll(pointer.args.slice(1));
    return { holder, steps: [...steps, { node: pointer, index, at: positionOf(pointer, index) }] };
  }

  private store({ holder, steps }: Place, value: Term): void {
    const vague = steps.findIndex(({ at }) => at === undefined);
    const path = steps.slice(0, vague < 0 ? undefined : vague).map(({ at }) => at as number);
    this.set(holder, withPart(this.get(holder), path, vague < 0 ? value : UNKNOWN));
  }

  private forgetSetBy(loop: Loop): void {
    const roots = new Set<Node>([loop]);
    for (const root of roots) {
      walk(root, (node) => {
        this.isComplete &&= this.surroundings.spend(1);
        if (node.kind === "call") roots.add((this.surroundings.functions.get(node.op) as TreeFunction).body);
        if (node.kind !== "call" && node.kind !== "store") return;
        for (const arg of node.args) if (isLocal(arg)) this.set(this.placeOf(rootOf(arg)).holder, UNKNOWN);
      });
    }
  }

  private call({ op, args }: Call): Term {
    const { parameters, body } = this.surroundings.functions.get(op) as TreeFunction;
    const given = args.map((arg) => (isLocal(arg) ? this.placeOf(arg) : this.run(arg)));
    for (const [i, each] of given.entries()) {
      if ("holder" in each) this.places.set(parameters[i].symbol, each);
      else this.set(parameters[i].symbol, each);
    }
    this.catching("return", () => this.run(body));
    return this.get("return");
  }

  private jump(target: unknown): void {
    if (this.state) this.jumps.get(target)?.push(this.state);
    this.state = undefined;
  }

  private catching(target: unknown, run: () => unknown): void {
    const outer = this.jumps.get(target) ?? [];
    const caught: State[] = [];
    this.jumps.set(target, caught);
    run();
    this.jumps.set(target, outer);
    this.join([this.state, ...caught]);
  }

  private branch(test: Term, run: (side: boolean) => unknown): void {
    const way = (holds: boolean) => (): void => {
      if (this.state) this.state = { held: this.state.held, facts: [...this.state.facts, { test, holds }] };
      run(holds);
    };
    this.either([way(true), way(false)], test);
  }

  private either(ways: readonly (() => unknown)[], test?: Term): void {
    const before = this.state;
    if (!before) return;
    const ends = ways.map((way) => {
      this.isComplete &&= this.surroundings.spend(before.held.size + before.facts.length);
      this.state = this.isComplete ? { held: new Map(before.held), facts: before.facts } : undefined;
      way();
      return this.state;
    });
    this.join(ends, test);
  }

  /** With a `test`, there are two states: that in which it holds, and the other. */
  private join(states: readonly (State | undefined)[], test?: Term): void {
    const live = states.filter((state) => state !== undefined);
    this.state = live[0];
    if (live.length < 2) return;
    const holders = new Set(live.flatMap(({ held }) => [...held.keys()]));
    this.isComplete &&= this.surroundings.spend(holders.size * live.length);
    if (!this.isComplete) return;
    const joined = (holder: unknown): Term => {
      const values = live.map((state) => heldBy(state, holder));
      if (values.every((value) => areSame(value, values[0]))) return values[0];
      return values.length === 2 ? term("choice", undefined, [test ?? UNKNOWN, ...values]) : UNKNOWN;
    };
    this.state = {
      held: new Map([...holders].map((holder) => [holder, joined(holder)])),
      facts: live[0].facts.filter((fact, i) => live.every(({ facts }) => facts[i] === fact)),
    };
  }
}

function endOf(surroundings: Surroundings, run: (trip: Trip) => void): Outcome | undefined {
  const trip = new Trip(surroundings);
  run(trip);
  return trip.isComplete && trip.state ? { ...trip.state, computed: trip.computed } : undefined;
}

/** What holds whenever a loop goes round again, or nothing if it never does or is too much to follow. */
export const afterTrip = (loop: Loop, surroundings: Surroundings): Outcome | undefined =>
  endOf(surroundings, (trip) => trip.round(loop));

/** The same, for when control comes to the end of some statements. */
export const afterStatements = (statements: readonly Node[], surroundings: Surroundings): State | undefined =>
  endOf(surroundings, (trip) => {
    for (const statement of statements) trip.run(statement);
  });
