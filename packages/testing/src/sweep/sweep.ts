/** Looks for the programs that a pass changes, and gives those that are most worth running. */

import { CompileError } from "@nanoshade/pipeline";
import type { Case } from "../check/trial.ts";
import { type Dialect, dialectOf } from "../dialect.ts";
import type { GeneratorOptions } from "../generate/weights.ts";
import { withConstructs } from "../generate/with-constructs.ts";
import { Random, seedFor, times } from "../random.ts";
import type { Palette } from "../scalars.ts";
import type { Candidate } from "../sources.ts";
import type { Change } from "./change.ts";
import { Confinement } from "./confine.ts";
import { Explorer, type Hit } from "./explore.ts";
import { chunksOf, groupsOf, halvesOf, inTurns } from "./fair.ts";
import { checked } from "./front-end.ts";
import { type Hints, hintsFrom } from "./hints.ts";
import { idiomsOf } from "./idioms/constructs.ts";
import type { Idiom } from "./idioms/notation.ts";
import { phrasesFor } from "./idioms/phrases.ts";
import { allIdioms, writeIdiom } from "./idioms/write.ts";
import { termsIn } from "./lift.ts";
import { collectiveOf, distinctInputs } from "./modules.ts";
import { mutatorOf } from "./mutate.ts";
import { addedOperations, allOperations } from "./operations.ts";
import type { Prober } from "./prober.ts";
import { Shapes } from "./shapes.ts";
import { caseFor, shrinkable, tableFor } from "./table.ts";
import { onInputs, spell, type Term } from "./term.ts";

/** A program to put on trial. */
export interface Find {
  readonly candidate: Candidate<Case>;
  /** The shape of each place in it that the pass changes. */
  readonly sites: readonly string[];
}

/** A whole program that the pass changes. */
export interface Catch {
  readonly source: string;
  readonly change: Change;
}

/** The work of a check at an effort of 1. */
const BUDGET = {
  termsOffered: 36_000,
  termsVaried: 6_000,
  termsRun: 1_200,
  tables: 60,
  idiomsOffered: 4_000,
  idiomsRun: 800,
  /** For a pass that fires on few of them. */
  moreIdiomsOffered: 6_000,
  mutantsRun: 60,
  /** Mutants of idioms, which are small. */
  nearMissesRun: 600,
} as const;

const ROWS = 128;
const MOST_ROWS = 1024;
/** In a subset, each row is a run of its own. */
const PLAIN_ROWS = 36;
const MOST_TERMS_LIFTED = 4_000;
const MUTANTS_OF_A_PARENT = 8;
const MUTANTS_OFFERED_FOR_A_RUN = 5;
const FEW_CATCHES = 60;

/** Floats that have been through these, or through a loop, are no longer exact. */
const INEXACT = /\b(normalize|pow|length|smoothstep|for|while|loop)\b|bones/;

export class Sweep {
  private readonly prober: Prober;
  private readonly random: Random;
  private readonly hints: Hints;
  private readonly explorer: Explorer;
  private readonly isPortable: boolean;
  private readonly options: GeneratorOptions;
  private readonly dialect: Dialect;
  private readonly confinement: Confinement;
  private readonly tried = new Set<string>();
  private readonly done = new Set<Hit>();
  private programsOffered = 0;

  constructor(prober: Prober, options: GeneratorOptions, seed: number) {
    this.options = options;
    this.prober = prober;
    this.random = new Random(seedFor(seed, "sweep"));
    this.hints = hintsFrom(prober.suspect);
    this.isPortable = options.portable ?? false;
    this.confinement = new Confinement(options);
    this.dialect = dialectOf(options);
    const operations = [...addedOperations(this.dialect.constructs), ...allOperations()].filter((operation) =>
      this.confinement.allowsTerm(onInputs(operation)),
    );
    const shapes = new Shapes(operations, this.hints, this.random);
    this.explorer = new Explorer(prober, shapes, this.random, (term) => this.confinement.allowsTerm(term));
  }

  /** The shapes and programs that the pass has been offered. */
  get offered(): number {
    return this.explorer.offered + this.programsOffered;
  }

  /** Offers each expression of these programs by itself. */
  lift(sources: readonly string[]): void {
    const terms = sources
      .map((source) => checked(source, this.dialect))
      .map((tree) => (tree instanceof CompileError ? [] : termsIn(tree)));
    this.explorer.offer(inTurns(terms).slice(0, MOST_TERMS_LIFTED));
  }

  explore(effort: number): void {
    this.explorer.offer(addedOperations(this.dialect.constructs).map(onInputs));
    // A back end can only be sampled, so there is no use in more terms than can be run.
    this.explorer.sweep(effort * (this.prober.isOpaque ? 8 * BUDGET.termsRun : BUDGET.termsOffered));
  }

  /** The expressions that have fired and have not been run yet, with edge values for their inputs. */
  *tables(effort: number): Generator<Find> {
    this.explorer.vary(effort * (this.prober.isOpaque ? BUDGET.termsRun : BUDGET.termsVaried));
    const hits = this.runnableHits().slice(0, Math.ceil(effort * BUDGET.termsRun));
    for (const hit of hits) this.done.add(hit);
    const tables = effort * BUDGET.tables;
    const size = Math.ceil(hits.length / tables);
    // What a few hits leave of the budget goes on more rows.
    const rows = hits.length * 4 <= tables ? MOST_ROWS : size <= 4 ? 2 * ROWS : ROWS;
    const kinds = groupsOf(hits, ({ term }) => `${collectiveOf([term])} ${Math.min(4, distinctInputs([term]).length)}`);
    for (const kind of kinds) {
      const sorted = groupsOf(kind, ({ term }) => distinctInputs([term])[0]?.type).flat();
      for (const some of chunksOf(sorted, size)) yield* this.packed(some, rows);
    }
  }

  /** The idioms that fire. Those that have fired are offered again, with other choices. */
  idioms(effort: number): Catch[] {
    const { random } = this;
    const phrases = phrasesFor(this.hints);
    const wanted = Math.ceil(effort * BUDGET.idiomsRun * (this.prober.isOpaque ? 0.5 : 1));
    const budget = Math.ceil(this.prober.isOpaque ? wanted * 1.25 : effort * BUDGET.idiomsOffered);
    const catches: (Catch & { readonly idiom: Idiom })[] = [];
    const offerInTurn = (idioms: readonly Idiom[], count: number): void => {
      for (let turn = 0; turn < count; turn++) {
        const idiom = idioms[turn % idioms.length];
        const source = withConstructs(writeIdiom(idiom, phrases, random), this.options, random);
        const found =
          this.isPortable && source.includes("f32") && INEXACT.test(source) ? undefined : this.offer(source);
        if (found) catches.push({ ...found, idiom });
      }
    };
    const all = inTurns([idiomsOf(this.dialect.constructs, random), allIdioms()].map((some) => random.shuffled(some)));
    offerInTurn(all, budget * 0.7);
    if (catches.length < effort * FEW_CATCHES && !this.prober.isOpaque)
      offerInTurn(all, effort * BUDGET.moreIdiomsOffered);
    const fired = [...new Set(catches.map(({ idiom }) => idiom))];
    offerInTurn(fired.length > 0 ? fired : all, budget * 0.3);
    const bySignature = (some: readonly Catch[]): Catch[] => inTurns(groupsOf(some, ({ change }) => change.signature));
    const byIdiom = inTurns(groupsOf(catches, ({ idiom }) => idiom).map(bySignature));
    return [...new Set(inTurns([byIdiom, bySignature(catches)]))].slice(0, wanted);
  }

  mutants(parents: readonly Catch[], effort: number): Catch[] {
    return this.mutantsOf(parents, effort * BUDGET.mutantsRun);
  }

  /** Mutants of the idioms that fired. The fewer those are, the more the check must rest on these. */
  nearMisses(idioms: readonly Catch[], effort: number): Catch[] {
    if (this.prober.isOpaque) return [];
    return this.mutantsOf(idioms, effort * BUDGET.nearMissesRun - idioms.length / 2);
  }

  /** Mutants that the pass changes, those that change in a new way first. Such a mutant is mutated in its turn. */
  private mutantsOf(parents: readonly Catch[], wanted: number): Catch[] {
    const { random } = this;
    const signatures = new Set(parents.map(({ change }) => change.signature));
    const pool = inTurns(groupsOf(parents, ({ change }) => change.signature));
    const [novel, others]: Catch[][] = [[], []];
    const turns = (wanted * (this.prober.isOpaque ? 1 : MUTANTS_OFFERED_FOR_A_RUN)) / MUTANTS_OF_A_PARENT;
    for (let turn = 0; turn < turns && pool.length > 0 && novel.length + others.length < 2 * wanted; turn++) {
      const parent = novel.length > 0 && turn % 4 === 3 ? random.pick(novel) : pool[turn % pool.length];
      const mutate = mutatorOf(
        parent.source,
        parent.change.touched ?? new Set(),
        this.hints,
        this.isPortable,
        this.dialect,
      );
      for (const found of times(MUTANTS_OF_A_PARENT, () => this.offer(mutate(random)))) {
        if (!found) continue;
        (signatures.has(found.change.signature) ? others : novel).push(found);
        signatures.add(found.change.signature);
      }
    }
    return [...novel, ...random.shuffled(others)].slice(0, Math.ceil(wanted));
  }

  findOf({ source, change }: Catch): Find {
    const palettes: Palette[] = this.isPortable ? ["exact"] : ["mild", "edges", "exact"];
    const program = { language: this.dialect.language, program: source, seed: this.random.word(), palettes };
    return { candidate: { program }, sites: change.sites.length > 0 ? change.sites : [source] };
  }

  private offer(source: string): Catch | undefined {
    if (this.tried.has(source) || !this.confinement.allows(source)) return undefined;
    this.tried.add(source);
    const tree = checked(source, this.dialect);
    if (tree instanceof CompileError) return undefined;
    this.programsOffered++;
    const change = this.prober.offer(this.prober.specimenOf(source, tree));
    return change && { source, change };
  }

  private runnableHits(): Hit[] {
    const hits = this.explorer.bestHits();
    const fresh = hits.filter((hit) => !this.done.has(hit));
    if (!this.isPortable) return fresh;
    // An error within the tolerance may grow in whatever uses it, so a float is tried only where nothing does.
    const smallest = Math.min(...hits.map(({ size }) => size));
    return fresh.filter(({ term, size }) => size === smallest || !/f32|f16/.test(spell(term).expression));
  }

  private *packed(hits: readonly Hit[], rows: number): Generator<Find> {
    const terms: Term[] = hits.map(({ term }) => term);
    const table = tableFor(terms, this.options.subset ? PLAIN_ROWS : rows, this.options, this.random.word());
    const given = caseFor(table);
    const sitesOf = ({ term, change }: Hit): readonly string[] =>
      change.sites.length > 0 ? change.sites : [spell(term).expression];
    if (given) yield { candidate: shrinkable(table, given), sites: hits.flatMap(sitesOf) };
    else for (const half of halvesOf(hits)) yield* this.packed(half, rows);
  }
}
