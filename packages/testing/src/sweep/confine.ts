/** Keeps the sweep to the programs that the options of a check allow. */

import { expandConstructs } from "@nanoshade/ir";
import { CompileError } from "@nanoshade/pipeline";
import { type Dialect, dialectOf } from "../dialect.ts";
import { fitsSubset, type Subset } from "../generate/subset.ts";
import { type Feature, type GeneratorOptions, UNPORTABLE } from "../generate/weights.ts";
import { checked } from "./front-end.ts";
import { runnableModule } from "./modules.ts";
import { applied, input, spell, type Term } from "./term.ts";

/** How each feature shows in the text of a shape or an idiom. */
const SIGNS: Partial<Record<Feature, RegExp>> = {
  compute: /@compute/,
  vertex: /@vertex/,
  fragment: /@fragment/,
  branches: /(?<!break )\bif\b/,
  switches: /\bswitch\b/,
  loops: /\b(for|while|loop)\b/,
  earlyExits: /\b(break;|continue;|return;)/,
  discard: /\bdiscard\b/,
  calls: /\bfn\b[\s\S]*\bfn\b/,
  sideEffects: /\bfn (traced_|bump|emit|swap|note)/,
  shortCircuit: /&&|\|\|/,
  operators: / [-+*/%&|^] |<<|>> /,
  builtins:
    /\b(?!main|vec|mat|array|location|builtin|group|binding|workgroup_size|traced_|[iuf]\d\d|bool)[a-z]\w{2,}\(/,
  conversions: /\b([iuf]32|f16|bool|bitcast<.*?>)\(/,
  outOfBounds: /\[(k|n|min|-|i \+|[a-h]_[iu]32)/,
  swizzles: /\.[xyzw]{2,4}\b/,
  matrices: /\bmat\dx\d/,
  arrays: /\barray\(|\bvar(<private>)? \w+: array/,
  structs: /\bstruct\b/,
  pointers: /\bptr<|= &/,
  overrides: /\boverride\b/,
  workgroupMemory: /<workgroup>/,
  atomics: /\batomic/,
  textures: /\btexture/,
  derivatives: /\b(dpd[xy]|fwidth|textureSample(Bias|Compare)?\()/,
  subgroups: /\benable subgroups/,
  f16: /\benable f16/,
};

export class Confinement {
  private readonly signs: readonly RegExp[];
  private readonly subset: Subset | undefined;
  private readonly dialect: Dialect;
  private readonly verdicts = new Map<string, boolean>();

  constructor({ weights = {}, portable, subset, constructs }: GeneratorOptions) {
    this.dialect = dialectOf({ constructs });
    const unwanted = (Object.keys(weights) as Feature[]).filter((feature) => weights[feature] === 0);
    this.signs = [...unwanted, ...(portable ? UNPORTABLE : [])].flatMap((feature) => SIGNS[feature] ?? []);
    this.subset = subset;
  }

  allows(source: string): boolean {
    if (this.signs.some((sign) => sign.test(source))) return false;
    if (!this.subset) return true;
    const tree = checked(source, this.dialect);
    return !(tree instanceof CompileError) && fitsSubset(expandConstructs(tree), this.subset);
  }

  /** Each operation is judged once, by itself, since there are far fewer of them than terms. */
  allowsTerm(term: Term): boolean {
    if (term.kind !== "application" || (this.signs.length === 0 && !this.subset)) return true;
    const operands = term.operands.map((each, id) =>
      input(each.type, id, each.kind === "input" ? each.route : "value"),
    );
    const alone = applied(term.operation, operands);
    const key = spell(alone).expression;
    const verdict = this.verdicts.get(key) ?? this.allows(runnableModule([alone], this.subset !== undefined));
    this.verdicts.set(key, verdict);
    return verdict && term.operands.every((operand) => this.allowsTerm(operand));
  }
}
