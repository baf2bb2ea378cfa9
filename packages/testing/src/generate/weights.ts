import type { AddedConstruct } from "@nanoshade/extend";
import { words } from "@nanoshade/ir";
import { type KeysOf, requireBooleans, requireKnownKeys } from "@nanoshade/pipeline";
import { type Subset, validateSubset } from "./subset.ts";

/** What a generated program can have more or less of. */
export const FEATURES = [
  "compute",
  "vertex",
  "fragment",
  "branches",
  "switches",
  "loops",
  "earlyExits",
  "discard",
  "calls",
  "sideEffects",
  "shortCircuit",
  "operators",
  "builtins",
  "idioms",
  "conversions",
  "outOfBounds",
  "swizzles",
  "matrices",
  "arrays",
  "structs",
  "pointers",
  "overrides",
  "workgroupMemory",
  "atomics",
  "bufferViews",
  "textures",
  "derivatives",
  "subgroups",
  "f16",
  "shadowing",
  "awkwardNames",
] as const;

/** The name of one of the `FEATURES`. */
export type Feature = (typeof FEATURES)[number];

/** How much of each feature to generate, beside the usual 1. With 0 it is never chosen, though another feature may need it. */
export type Weights = Readonly<Record<Feature, number>>;

/** What the generated WGSL programs are like. */
export interface GeneratorOptions {
  readonly weights?: Partial<Weights>;
  /** About how many statements an entry point has. 10 unless given. */
  readonly size?: number;
  /**
   * Only programs that give one result on every GPU. Floats stay exact wherever they can steer a branch or become an
   * integer, and an inexact result goes straight to a buffer. They need inputs from the `exact` palette.
   */
  readonly portable?: boolean;
  /** Only programs that hold nothing but this, for a pass or a back end that takes a part of WGSL. */
  readonly subset?: Subset;
  /** Statements, expressions, builtins and attributes that extend WGSL, for the programs to use. */
  readonly constructs?: readonly AddedConstruct[];
}

/** The results of these differ between GPUs. */
export const UNPORTABLE = words("bufferViews textures derivatives subgroups") as readonly Feature[];

const GENERATOR_OPTIONS: KeysOf<GeneratorOptions> = {
  weights: true,
  size: true,
  portable: true,
  subset: true,
  constructs: true,
};

export function validateGeneratorOptions(options: GeneratorOptions): void {
  requireKnownKeys(options, GENERATOR_OPTIONS, "the generator of programs");
  const { weights = {}, size = 1, portable, subset } = options;
  if (subset !== undefined) validateSubset(subset);
  requireBooleans({ portable });
  for (const [feature, weight] of Object.entries(weights)) {
    if (!FEATURES.includes(feature as Feature)) {
      throw new TypeError(`there is no weight '${feature}': the weights are ${FEATURES.join(", ")}`);
    }
    if (!(Number.isFinite(weight) && weight >= 0)) {
      throw new TypeError(`the weight '${feature}' must be a number from 0 up, but is ${weight}`);
    }
  }
  if (weights.compute === 0 && weights.vertex === 0 && weights.fragment === 0) {
    throw new TypeError("one of the weights 'compute', 'vertex' and 'fragment' must be above 0");
  }
  if (!(size >= 1 && size <= 10_000)) throw new TypeError(`'size' must be from 1 to 10000, but is ${size}`);
}
