/** A rule is its own generator: its left side is run at each of its types, with constants that its conditions admit. */
import {
  type Constant,
  make,
  type NumericType,
  type ScalarType,
  type Sym,
  substitute,
  type Value,
} from "@nanoshade/ir";
import { admitted, canBeSpelt, type Rule, type Typing } from "@nanoshade/rules";
import type { GeneratorOptions } from "../generate/weights.ts";
import { type Random, times } from "../random.ts";
import { randomScalar } from "../scalars.ts";
import { Confinement } from "./confine.ts";
import { chunksOf, groupsOf, halvesOf, inTurns } from "./fair.ts";
import { numbersIn } from "./hints.ts";
import { termOf } from "./lift.ts";
import { collectiveOf, distinctInputs, TEAM_SIZE } from "./modules.ts";
import { constantsOf, fitted } from "./numbers.ts";
import { componentsOf } from "./operations.ts";
import type { Find } from "./sweep.ts";
import { caseFor, shrinkable, type Table, tableFor } from "./table.ts";
import { inputName, literalsOf, spell, type Term } from "./term.ts";

/** The work for one rule at an effort of 1, at which each typing is tried. */
const BUDGET = { terms: 160, typingsAtAnyEffort: 64, tuplesOffered: 4000 } as const;

const TERMS_OF_A_TABLE = 8;
const ROWS = { usual: 256, manyTerms: 64, plain: 36 } as const;

type Tuple = readonly number[];

/** The numbers in the rule itself come first, then the usual ones, then all that are small or near a power of two. */
function poolFor(scalar: ScalarType, { name, conditions: { where, computed = {} } }: Rule, random: Random): number[] {
  const powers = times(33, (i) => 2 ** i).flatMap((each) => [each, each - 1, each + 1, -each, 1 / each]);
  const others = [...times(66, (i) => i), ...powers, ...times(64, () => randomScalar(random, scalar, "edges"))];
  const own = numbersIn([name, where ?? "", ...Object.values(computed)].join(" "));
  return fitted([...constantsOf(scalar, own), ...random.shuffled(others)], scalar);
}

function filled(type: NumericType, next: () => number): Value {
  return type.kind === "scalar" ? next() : times(type.count, () => filled(type.element, next));
}

/** Values for the constants of a rule, with which it applies. */
function constantsFor(rule: Rule, typing: Typing, wanted: number, random: Random): Map<Sym, Constant>[] {
  const symbols = rule.constants.map((name) => typing.symbols.get(name) as Sym);
  const pools = symbols.map(({ type }) => poolFor((type as NumericType).scalar, rule, random));
  /** Component `i` of each constant comes from tuple `i`. */
  const madeOf = (tuples: readonly Tuple[]): Map<Sym, Constant> =>
    new Map(
      symbols.map((symbol, position) => {
        let component = 0;
        const value = filled(symbol.type as NumericType, () => tuples[component++ % tuples.length][position]);
        return [symbol, make.constant(symbol.type, value)];
      }),
    );
  const applies = (constants: Map<Sym, Constant>): boolean =>
    admitted(rule, typing, constants) !== undefined && canBeSpelt(rule, typing, constants);
  if (symbols.length === 0) return [madeOf([])].filter(applies);

  const drawn = (): Tuple => pools.map((pool) => pool[Math.floor(random.fraction() ** 2 * pool.length)]);
  const fits = (tuple: Tuple): boolean => applies(madeOf([tuple]));
  // Chance would seldom make constants equal.
  const alike = pools[0].map((_, i) => pools.map((pool) => pool[i % pool.length])).filter(fits);
  const unlike: Tuple[] = [];
  for (let turn = 0; symbols.length > 1 && turn < BUDGET.tuplesOffered && unlike.length < wanted; turn++)
    unlike.push(...[drawn()].filter(fits));
  const tuples = [...alike, ...unlike];
  const isComposite = symbols.some(({ type }) => type.kind !== "scalar");
  const mixed = times(isComposite ? wanted : 0, () =>
    madeOf(times(4, () => (tuples.length > 0 ? random.pick(tuples) : drawn()))),
  );
  const uniform = inTurns([alike, unlike, random.shuffled(tuples)]);
  return inTurns([[...new Set(uniform)].map((tuple) => madeOf([tuple])), mixed.filter(applies)]).slice(0, wanted);
}

/** An approximation of a division is first wrong at the last multiple of the divisor that a type holds. */
function withLastMultiples(table: Table): Table {
  const divisors = table.terms
    .flatMap(literalsOf)
    .flatMap(({ type, numbers }) => (type.scalar.family === "float" ? [] : numbers));
  const values = [...new Set(divisors.map(Math.abs))]
    .filter((divisor) => divisor > 1)
    .flatMap((divisor) => [2 ** 32 - 1, 2 ** 31 - 1].map((most) => most - (most % divisor)))
    .flatMap((multiple) => [multiple, multiple - 1, -multiple, 1 - multiple]);
  const inputs = distinctInputs(table.terms).filter(({ type }) => ["signed", "unsigned"].includes(type.scalar.family));
  if (values.length === 0 || inputs.length === 0 || table.isPlain) return table;
  const others = table.dispatches[0];
  const rows = times(Math.ceil(values.length / TEAM_SIZE.subgroup) * TEAM_SIZE.subgroup, (i) => {
    const own = inputs.map(
      (each) =>
        [
          inputName(each),
          times(componentsOf(each.type), () => fitted([values[i % values.length]], each.type.scalar)[0]),
        ] as const,
    );
    return new Map([...others[i % others.length], ...own]);
  });
  return { ...table, dispatches: [...table.dispatches, rows] };
}

/** A term that WGSL rejects, as it does a derivative on the right of `&&`, is left out. */
function* findsFor(terms: readonly Term[], rows: number, options: GeneratorOptions, random: Random): Generator<Find> {
  const table = withLastMultiples(tableFor(terms, rows, options, random.word()));
  const given = caseFor(table);
  if (given) yield { candidate: shrinkable(table, given), sites: terms.map((term) => spell(term).expression) };
  else for (const half of halvesOf(terms)) yield* findsFor(half, rows, options, random);
}

export function* ruleTables(rule: Rule, effort: number, options: GeneratorOptions, random: Random): Generator<Find> {
  const most = Math.max(BUDGET.typingsAtAnyEffort, effort * rule.typings.length);
  const typings = rule.typings.length <= most ? rule.typings : random.shuffled(rule.typings).slice(0, most);
  const wanted = Math.max(3, Math.ceil((effort * BUDGET.terms) / typings.length));
  const confinement = new Confinement(options);
  const terms = typings
    .flatMap((typing) =>
      constantsFor(rule, typing, wanted, random).map((each) => termOf(substitute(typing.before, each))),
    )
    .filter((term) => confinement.allowsTerm(term));
  const rows = options.subset ? ROWS.plain : terms.length > 2 * BUDGET.terms ? ROWS.manyTerms : ROWS.usual;
  for (const kind of groupsOf(terms, (term) => collectiveOf([term])))
    for (const some of chunksOf(kind, TERMS_OF_A_TABLE)) yield* findsFor(some, rows, options, random);
}
