/** Keeps the sweep to the programs that the options of a check allow. */
import { type Feature, type GeneratorOptions, UNPORTABLE } from "../generate/weights.ts";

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

/** Whether a module has none of the features that are turned off. */
export function confinerFor({ weights = {}, portable }: GeneratorOptions): ((source: string) => boolean) | undefined {
  const unwanted = (Object.keys(weights) as Feature[]).filter((feature) => weights[feature] === 0);
  const signs = [...unwanted, ...(portable ? UNPORTABLE : [])].flatMap((feature) => SIGNS[feature] ?? []);
  return signs.length > 0 ? (source) => !signs.some((sign) => sign.test(source)) : undefined;
}
