/** Offers programs to a pass, to see which it changes. Nothing is verified or run, so that many can be tried. */

import { type Tree, treeLanguage } from "@nanoshade/ir";
import { type AnyPass, CompileError, PassError, pipelineOf } from "@nanoshade/pipeline";
import { applyPass, bringTo, ownPassesOf, type Specimen } from "../check/lead-up.ts";
import type { Subject, Trial } from "../check/trial.ts";
import { type Dialect, PLAIN_WGSL } from "../dialect.ts";
import { type AnyModule, type Change, changeTo, changeToModule, functionsByName, isModule } from "./change.ts";
import { halvesOf } from "./fair.ts";
import { checked } from "./front-end.ts";
import { probeModule, probeName } from "./modules.ts";
import type { Term } from "./term.ts";
import { watched } from "./watch.ts";

export interface Probe {
  readonly term: Term;
  readonly change: Change | undefined;
  /** How often the pass looked at each input. */
  readonly reads: ReadonlyMap<string, number>;
}

const FAILS: Change = { signature: "fails", sites: ["fails"] };

/** A back end changes everything, and so tells nothing. */
const UNKNOWN = "unknown";

const isOurs = ({ name }: { readonly name: string }): boolean => name === "Tree" || name === "Graph";

/** The leaves of a pass, as far as they can run one after another. A pass that wraps those of another language stays whole. */
function stepsOf(pass: AnyPass): AnyPass[] {
  const { passes: parts, from } = pass;
  return parts && (parts[0] ?? pass).from.name === from.name ? parts.flatMap(stepsOf) : [pass];
}

/** Of a pipeline, the stretch that has the user's own passes, or else that between the front end and the back end. */
function suspectsIn(pass: AnyPass): AnyPass[] {
  const own = ownPassesOf(pass);
  const isOwn = (step: AnyPass): boolean => step.passes !== undefined || own.has(step);
  const leaves = stepsOf(pass);
  const isSuspect = leaves.some(isOwn) ? isOwn : (leaf: AnyPass): boolean => isOurs(leaf.from) && isOurs(leaf.to);
  const stretch = leaves.slice(leaves.findIndex(isSuspect), leaves.findLastIndex(isSuspect) + 1);
  return stretch.length > 0 ? stretch : leaves;
}

export class Prober {
  readonly suspect: AnyPass;
  /** What it gives cannot be set against what it takes, so every program counts as changed. */
  readonly isOpaque: boolean;
  private readonly dialect: Dialect;
  private readonly trial: Trial;
  private readonly startsFromText: boolean;
  private readonly isFirst: boolean;
  private readonly options: object | undefined;

  constructor(pass: Subject, trial: Trial, seed: number, startsFromText: boolean, dialect = PLAIN_WGSL) {
    this.dialect = dialect;
    const suspects = suspectsIn(pass);
    this.suspect = pipelineOf(suspects);
    this.isOpaque = !isOurs(this.suspect.from) || this.suspect.from.name !== this.suspect.to.name;
    this.trial = trial;
    this.startsFromText = startsFromText;
    this.isFirst = suspects[0] === stepsOf(pass)[0];
    this.options = trial.optionsFor({ seed });
  }

  /** What the pass does to a whole program. One that it fails on counts as changed, so that a trial says how. */
  offer(specimen: Specimen): Change | undefined {
    if (this.isOpaque) return { signature: UNKNOWN, sites: [] };
    const result = this.attempt(specimen, (input) => input);
    return result ? changeToModule(...result) : FAILS;
  }

  /** What the pass does to each term. Those that are not valid are left out. */
  offerTerms(given: readonly Term[]): Probe[] {
    const { terms, source, tree } = withoutInvalid(given, this.dialect);
    const unseen = (change: Change | undefined): Probe[] => terms.map((term) => ({ term, change, reads: new Map() }));
    if (this.isOpaque) return unseen({ signature: UNKNOWN, sites: [] });
    const reads = new Map(terms.map((_, i) => [probeName(i), new Map<string, number>()]));
    const watch = (input: AnyModule): AnyModule => {
      const functions = input.functions.map((fn) => watched(fn, reads.get(fn.symbol.name) ?? new Map()));
      return { ...input, functions } as AnyModule;
    };
    const result = this.attempt(this.specimenOf(source, tree), watch);
    if (!result) return this.withCulprit(terms);
    // Comparing reads the inputs too.
    const counts = [...reads.values()].map((each) => new Map(each));
    const [before, after] = result.map(functionsByName);
    // What prepares a program may drop the functions that nothing calls.
    if (!before.has(probeName(0))) return unseen({ signature: UNKNOWN, sites: [] });
    return terms.map((term, i) => {
      const fn = before.get(probeName(i));
      return { term, change: fn && changeTo(fn, after.get(probeName(i))), reads: counts[i] };
    });
  }

  /** The Tree saves reading the text again, unless the user's own passes start from the text. */
  specimenOf(source: string, tree: Tree): Specimen {
    return this.startsFromText
      ? { language: this.dialect.language, program: source }
      : { language: treeLanguage, program: tree };
  }

  /** Finds one term that the pass fails on. The others may fire or not, and are left to be sampled. */
  private withCulprit(terms: readonly Term[]): Probe[] {
    const fails = (some: readonly Term[]): boolean =>
      !this.attempt({ language: this.dialect.language, program: probeModule(some) }, (input) => input);
    let culprits = terms;
    for (let half: readonly Term[] | undefined = terms; half; half = halvesOf(half).find(fails)) culprits = half;
    const unknown = { signature: UNKNOWN, sites: [] };
    return terms.map((term) => ({ term, change: culprits.includes(term) ? FAILS : unknown, reads: new Map() }));
  }

  private attempt(specimen: Specimen, adapt: (input: AnyModule) => AnyModule): [AnyModule, AnyModule] | undefined {
    const { suspect, options } = this;
    try {
      const prepared = this.isFirst
        ? this.trial.prepare({ ...specimen, seed: 0, palettes: [] })
        : bringTo(suspect, specimen, options).program;
      const input = adapt(prepared as AnyModule);
      const { program: output } = applyPass(suspect, { ...specimen, program: input }, options);
      return isModule(output) ? [input, output] : undefined;
    } catch (error) {
      if (error instanceof CompileError || error instanceof PassError) return undefined;
      throw error;
    }
  }
}

/** A shape with constants may be an error, as `x / 0` is. Each has a line of its own, which the error names. */
function withoutInvalid(
  given: readonly Term[],
  dialect: Dialect,
): { terms: readonly Term[]; source: string; tree: Tree } {
  for (let terms = given; ; ) {
    const source = probeModule(terms);
    const tree = checked(source, dialect);
    if (!(tree instanceof CompileError)) return { terms, source, tree };
    const lines = new Set(tree.diagnostics.filter(({ severity }) => severity === "error").map(({ line }) => line));
    const rest = terms.filter((_, i) => !lines.has(i + 1));
    if (rest.length === terms.length) throw tree;
    terms = rest;
  }
}
