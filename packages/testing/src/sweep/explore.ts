/** Finds the terms that a pass changes, by offering many and going deeper where it looks closely. */
import { f16 } from "@nanoshade/ir";
import { type Random, times } from "../random.ts";
import type { Change } from "./change.ts";
import { chunksOf, groupsOf, inTurns } from "./fair.ts";
import { distinctInputs } from "./modules.ts";
import type { Operation } from "./operations.ts";
import type { Probe, Prober } from "./prober.ts";
import type { Shapes } from "./shapes.ts";
import { inputName, inputsOf, literalsOf, operationsOf, renumbered, spell, subtermsOf, type Term } from "./term.ts";

export interface Hit {
  readonly term: Term;
  readonly change: Change;
  /** The number of its operations. */
  readonly size: number;
}

/** An input that the pass looked at more than usual, and the terms that are left to try in its place. */
interface Lead {
  readonly terms: Iterator<Term>;
  /** How many times in a row the term has grown and been looked at more closely. After a step that was not, minus its size. */
  readonly tier: number;
  /** How much closer than usual the pass looked at the term's other inputs. A step must better that. */
  readonly toBeat: number;
  /** Leads that differ only in their constants and the sizes of their vectors share their turns. */
  readonly family: string;
  readonly weight: number;
  isSpent: boolean;
}

const TERMS_IN_A_TURN = 16;
const TERMS_IN_A_MODULE = 250;
const ROUNDS = 30;
const FEW_HITS = 60;
/** Enough for the usual overloads of each operation. */
const LEAST_SINGLES = 600;
const MOST_OPERATIONS = 6;

function commonest(counts: readonly number[]): number {
  return groupsOf(counts, (count) => count).sort((a, b) => b.length - a.length)[0]?.[0] ?? 0;
}

const hasCall = (term: Term): boolean => inputsOf(term).some(({ route }) => route === "call");

/** Where the change cannot be told, as with a back end, the outermost operation stands for it. */
function kindOf({ term, change }: Hit): string {
  const isUntold = term.kind === "application" && change.sites.length === 0;
  const way = isUntold ? `${term.operation.name} ${term.type.scalar.name}` : change.signature;
  return `${way} ${hasCall(term)} ${literalsOf(term).length > 0}`;
}

/** Every way of changing is run on plain inputs before any is run again, or with calls, constants or halves. */
function costOf({ term, size }: Hit): number {
  const isHalf = subtermsOf(term).some(({ type }) => type.scalar === f16);
  const frills = (hasCall(term) ? 3 : 1) * (literalsOf(term).length > 0 ? 1.5 : 1) * (isHalf ? 2.5 : 1);
  return 3 ** size * frills * (term.type.kind === "scalar" ? 1 : 1.25);
}

export class Explorer {
  readonly hits: Hit[] = [];
  offered = 0;
  private readonly prober: Prober;
  private readonly shapes: Shapes;
  private readonly random: Random;
  private readonly isAllowed: (term: Term) => boolean;
  private readonly seen = new Set<string>();
  private leads: Lead[] = [];
  /** The reads of an input that mean nothing: those of the rewriter, and of rules that look at every operand. */
  private usualReads = 0;
  private readonly singleReads = new Map<Operation, readonly number[]>();

  constructor(prober: Prober, shapes: Shapes, random: Random, isAllowed: (term: Term) => boolean) {
    this.prober = prober;
    this.shapes = shapes;
    this.random = random;
    this.isAllowed = isAllowed;
  }

  /** Offers about `budget` terms, and fewer if there are no leads to follow. */
  sweep(budget: number): void {
    const { shapes } = this;
    const singles = this.offer(shapes.single().slice(0, Math.max(LEAST_SINGLES, budget / 4)));
    if (singles.length === 0) return;
    for (const { term, reads } of singles) {
      this.singleReads.set(
        operationsOf(term)[0],
        inputsOf(term).map((leaf) => reads.get(inputName(leaf)) ?? 0),
      );
    }
    this.usualReads = commonest([...this.singleReads.values()].flat());
    for (const probe of singles) this.follow(probe);
    this.offer(singles.flatMap(({ term }) => shapes.varied(term).slice(0, 2)).slice(0, budget / 20));
    this.offer(times(budget / 30, () => shapes.foldable()));
    this.guess(budget / 6);
    // A pass that fires all over needs no more searching.
    for (let round = 0; round < ROUNDS && this.hits.length < budget / 8; round++) {
      if (this.leads.length > 0) this.deepen((budget * 0.8) / ROUNDS);
      else this.guess(budget / 4 / ROUNDS);
    }
  }

  /** Offers the variations of the hits so far, those of each signature in turn. */
  vary(budget: number): void {
    const { shapes } = this;
    // Constants are varied twice, since two of them may have to be special at once.
    for (const variations of [shapes.withConstants, shapes.withConstants, shapes.varied]) {
      const terms: Term[] = [];
      for (const { term } of this.bestHits()) {
        if (terms.length >= budget / 3) break;
        terms.push(...variations.call(shapes, term));
      }
      this.offer(terms);
    }
    const rungs = this.bestHits().slice(0, budget / TERMS_IN_A_MODULE);
    this.offer(rungs.flatMap(({ term }) => shapes.withLadder(term)));
    if (this.hits.length < FEW_HITS)
      this.offer(
        this.bestHits()
          .slice(0, 4)
          .flatMap(({ term }) => this.enlarged(term)),
      );
  }

  /** Larger terms that hold this one, so that a pass that fires on it alone is still seen in several settings. */
  private enlarged(term: Term): Term[] {
    const terms: Term[] = [];
    const [leaf] = inputsOf(term);
    for (const larger of leaf ? this.shapes.deepened(term, leaf) : []) if (terms.push(larger) >= FEW_HITS) break;
    return terms;
  }

  /** The hits, in the order in which they are worth running: the smallest of each way of changing first. */
  bestHits(): Hit[] {
    const sorted = this.random.shuffled(this.hits).sort((a, b) => a.size - b.size);
    return inTurns(groupsOf(sorted, kindOf), costOf);
  }

  offer(candidates: readonly Term[]): Probe[] {
    return this.offerAsTheyAre(candidates.map(renumbered));
  }

  private offerAsTheyAre(candidates: readonly Term[]): Probe[] {
    const terms = candidates.filter((term) => this.admits(term));
    this.offered += terms.length;
    const probes = chunksOf(terms, TERMS_IN_A_MODULE).flatMap((some) => this.prober.offerTerms(some));
    for (const { term, change } of probes)
      if (change) this.hits.push({ term, change, size: operationsOf(term).length });
    return probes;
  }

  private admits(term: Term): boolean {
    // Constants alone are folded before any pass sees them.
    const isFolded = (part: Term): boolean =>
      part.kind === "application" &&
      part.operands.length > 0 &&
      part.operands.every((each) => each.kind === "literal" && !each.isNamed) &&
      !part.operation.handles;
    if (subtermsOf(term).some(isFolded)) return false;
    const { setup, expression } = spell(term);
    const key = setup + expression;
    if (this.seen.has(key)) return false;
    this.seen.add(key);
    return this.isAllowed(term);
  }

  private guess(count: number): void {
    for (const probe of this.offer(times(count, () => this.shapes.blind()))) this.follow(probe);
  }

  /** Deepens the leads, a few terms from each. Every depth has its share, so that the many shallow leads cannot drown the rest. */
  private deepen(budget: number): void {
    const { random } = this;
    const tiers = groupsOf(this.leads, ({ tier }) => tier).map((leads) => groupsOf(leads, ({ family }) => family));
    const weights = tiers.map((families) => families.map(([{ weight }]) => weight));
    const shares = tiers.map(([[{ tier }]]) => (tier > 0 ? 1 : 1 / tier ** 2));
    const parents = new Map<Term, Lead>();
    for (let turn = 0; turn < budget / TERMS_IN_A_TURN && tiers.length > 0; turn++) {
      const tier = random.weighted(shares);
      const family = tiers[tier][random.weighted(weights[tier])];
      const lead = family[Math.floor(random.fraction() ** 3 * family.length)];
      for (let taken = 0; taken < TERMS_IN_A_TURN && !lead.isSpent; taken++) {
        const next = lead.terms.next();
        if (next.done) lead.isSpent = true;
        else parents.set(renumbered(next.value), lead);
      }
    }
    this.leads = this.leads.filter(({ isSpent }) => !isSpent);
    for (const probe of this.offerAsTheyAre([...parents.keys()])) this.follow(probe, parents.get(probe.term));
  }

  /** Notes the inputs that the pass looked at. A hit needs no deepening, and rebuilding it reads its inputs. */
  private follow({ term, change, reads }: Probe, parent?: Lead): void {
    const operations = operationsOf(term);
    if (change || operations.length > MOST_OPERATIONS) return;
    const looks = distinctInputs([term]).map((leaf) => {
      const alone = this.readsAlone(term, inputName(leaf));
      const count = reads.get(inputName(leaf)) ?? 0;
      return {
        leaf,
        excess: count - alone.length * this.usualReads,
        novelty: Math.max(
          0,
          alone.reduce((rest, each) => rest - each, count),
        ),
      };
    });
    const novelty = looks.reduce((sum, look) => sum + look.novelty, 0);
    const isSingle = !parent && operations.length === 1 && literalsOf(term).length === 0;
    const isProgress = novelty > (parent?.toBeat ?? 0);
    const tier = isSingle ? 1 : isProgress ? Math.max(1, parent?.tier ?? 1) + 1 : -operations.length;
    const outline = operations.map(({ name }) => name).join(" ");
    for (const look of looks) {
      const { leaf, excess } = look;
      if (leaf.route !== "value" || excess <= 0) continue;
      const { scalar, kind } = leaf.type;
      this.leads.push({
        terms: this.shapes.deepened(term, leaf),
        tier,
        toBeat: novelty - look.novelty,
        family: `${outline} ${leaf.id} ${scalar.name} ${kind} ${excess}`,
        weight: ((kind === "scalar" ? 4 : 1) * (scalar === f16 ? 0.25 : 1)) / operations.length ** 2,
        isSpent: false,
      });
    }
  }

  /** For each use of an input, how often it would be read if its operation stood alone. */
  private readsAlone(term: Term, name: string): number[] {
    if (term.kind !== "application") return [];
    return term.operands.flatMap((operand, i) =>
      operand.kind === "input" && inputName(operand) === name
        ? (this.singleReads.get(term.operation)?.[i] ?? this.usualReads)
        : this.readsAlone(operand, name),
    );
  }
}
