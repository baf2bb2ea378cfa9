/** The terms that are offered to a pass: those to start from, and those that lie near one that it showed interest in. */
import { f16, type NumericType } from "@nanoshade/ir";
import { type Random, times } from "../random.ts";
import { groupsOf, inTurns } from "./fair.ts";
import type { Hints } from "./hints.ts";
import { ladderFor, literalsFor } from "./numbers.ts";
import { componentsOf, type Operation } from "./operations.ts";
import {
  applied,
  type Input,
  input,
  inputName,
  inputsOf,
  type Literal,
  literalsOf,
  onInputs,
  type Route,
  replaced,
  subtermsOf,
  type Term,
} from "./term.ts";

const ROUTES: readonly Route[] = ["call", "global", "local"];

/** Above the id of any input that a term has. */
const FRESH = 100;

/** How seldom real passes care about this overload, beside a scalar one. */
function rarityOf({ parameters, result }: Operation): number {
  const types = [...parameters, result];
  return Math.max(...types.map((type) => (type.scalar === f16 ? 4 : 0) + Math.min(componentsOf(type) - 1, 2)));
}

export class Shapes {
  private readonly operations: readonly Operation[];
  /** The overloads of each operation that gives a type, the usual ones first. */
  private readonly giving: ReadonlyMap<NumericType, readonly (readonly Operation[])[]>;
  private readonly hints: Hints;
  private readonly random: Random;
  private readonly literals = new Map<string, readonly Literal[]>();

  constructor(operations: readonly Operation[], hints: Hints, random: Random) {
    this.hints = hints;
    this.random = random;
    this.operations = random.shuffled(operations).sort((a, b) => rarityOf(a) - rarityOf(b));
    const byResult = groupsOf(this.operations, ({ result }) => result);
    this.giving = new Map(byResult.map((some) => [some[0].result, groupsOf(some, ({ name }) => name)]));
  }

  /** Every overload on inputs of its own. Those of the operations that the pass names come soonest. */
  single(): Term[] {
    const groups = groupsOf(this.operations, ({ name }) => name);
    return inTurns(groups, (first) => 1 / this.weightOf(first)).map((operation) => onInputs(operation));
  }

  /** Two or three deep, with constants and with inputs that are often shared. */
  blind(): Term {
    const { random } = this;
    const height = random.pick([1, 2, 2, 2, 3]);
    const grow = (type: NumericType, depth: number, isFirst: boolean): Term => {
      const operation = depth > 0 ? this.someOperation(type) : undefined;
      if (operation) {
        const deep = random.below(operation.parameters.length);
        const below = (i: number): number => (i === deep || random.chance(0.25) ? depth - 1 : 0);
        const operands = operation.parameters.map((each, i) => grow(each, below(i), i === deep));
        return { ...applied(operation, operands), isNamed: depth < height && random.chance(0.15) };
      }
      if (isFirst || random.chance(0.55))
        return input(type, random.below(3), random.chance(0.1) ? random.pick(ROUTES) : "value");
      const literals = this.literalsFor(type, []);
      return literals[Math.floor(random.fraction() ** 2 * literals.length)];
    };
    return grow(this.someType(), height, true);
  }

  /** One operation on constants that `let`s hold, for a pass that propagates and folds them. */
  foldable(): Term {
    const operation = this.someOperation(this.someType()) as Operation;
    const operands = operation.parameters.map((type) => ({
      ...this.random.pick(this.literalsFor(type, [])),
      isNamed: true,
    }));
    return applied(operation, operands);
  }

  /** The term with other things in the place of one input: the rest of the term, constants, and each operation. */
  *deepened(term: Term, leaf: Input): Generator<Term> {
    const name = inputName(leaf);
    const isLeaf = (each: Term): boolean => each.kind === "input" && inputName(each) === name;
    const holding = (standIn: Term): Term => replaced(term, (each) => (isLeaf(each) ? standIn : undefined));
    const twins = subtermsOf(term).filter((each) => each.type === leaf.type && !subtermsOf(each).some(isLeaf));
    const operations = inTurns(this.giving.get(leaf.type) ?? [], (first) => 1 / this.weightOf(first));
    const literals = this.literalsFor(
      leaf.type,
      literalsOf(term).flatMap(({ numbers }) => numbers.slice(0, 1)),
    );
    const routes = ROUTES.map((route) => ({ ...leaf, route }));
    for (const other of [...twins, ...inTurns<Term | Operation>([literals, operations, routes])]) {
      yield holding("format" in other ? onInputs(other, FRESH) : other);
    }
    // A pass may look only through a `let`.
    for (const operation of operations) yield holding({ ...onInputs(operation, FRESH), isNamed: true });
  }

  /** The same shape, with effects or reads of memory in its leaves, with its inputs shared, or with its parts named. */
  varied(term: Term): Term[] {
    const inputs = inputsOf(term);
    const withInputs = (change: (leaf: Input) => Term): Term =>
      replaced(term, (each) => (each.kind === "input" ? change(each) : undefined));
    const onlyOne = (id: number, route: Route, others: Route): Term =>
      withInputs((leaf) => ({ ...leaf, route: leaf.id === id ? route : others }));
    const ids = [...new Set(inputs.map(({ id }) => id))];
    return [
      ...ROUTES.map((route) => withInputs((leaf) => ({ ...leaf, route }))),
      ...ids.flatMap((id) => [onlyOne(id, "call", "value"), onlyOne(id, "call", "global")]),
      withInputs((leaf) => ({ ...leaf, id: 0 })),
      withInputs((leaf) => ({ ...leaf, id: 0, route: "call" })),
      replaced(term, (each) => (each !== term && each.kind === "application" ? { ...each, isNamed: true } : undefined)),
    ];
  }

  /** The same shape with constants: others for those that it has, and a few in the place of each input. */
  withConstants(term: Term): Term[] {
    const leaves = subtermsOf(term).filter(({ kind }) => kind !== "application");
    return leaves.flatMap((leaf) => {
      const literals = this.literalsFor(leaf.type, []);
      const chosen =
        leaf.kind === "literal" ? literals : [...literals.slice(0, 2), ...times(2, () => this.random.pick(literals))];
      const isNamed = leaf.kind === "literal" && leaf.isNamed;
      return chosen.map((other) => replaced(term, (each) => (each === leaf ? { ...other, isNamed } : undefined)));
    });
  }

  /** The same shape with constants of every magnitude, since a guard on one is most often wrong at its limit. */
  withLadder(term: Term): Term[] {
    return literalsOf(term).flatMap((leaf) =>
      ladderFor(leaf.type).map((other) =>
        replaced(term, (each) => (each === leaf ? { ...other, isNamed: leaf.isNamed } : undefined)),
      ),
    );
  }

  /** Cubing favours the results of the usual overloads, which come first. */
  private someType(): NumericType {
    return this.operations[Math.floor(this.random.fraction() ** 3 * this.operations.length)].result;
  }

  private someOperation(type: NumericType): Operation | undefined {
    const groups = this.giving.get(type);
    const overloads = groups?.[this.random.weighted(groups.map(([first]) => this.weightOf(first)))];
    return overloads?.[Math.floor(this.random.fraction() ** 2 * overloads.length)];
  }

  private weightOf({ name, format, collective, handles }: Operation): number {
    if (this.hints.names.has(name)) return 24;
    return format.startsWith("(") || name === "select" || name === "convert" ? 6 : collective || handles ? 0.5 : 1;
  }

  private literalsFor(type: NumericType, wanted: readonly number[]): readonly Literal[] {
    const key = `${type.name} ${wanted}`;
    const literals = this.literals.get(key) ?? literalsFor(type, [...wanted, ...this.hints.numbers]);
    this.literals.set(key, literals);
    return literals;
  }
}
