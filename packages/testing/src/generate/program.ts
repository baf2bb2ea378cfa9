import type { Stage } from "@nanoshade/ir";
import { Random, seedFor } from "../random.ts";
import { ConfinedProgram } from "./confined-program.ts";
import { Draft } from "./draft.ts";
import { declareEntryPoint } from "./entry-points.ts";
import { declareGlobals } from "./globals.ts";
import { declareHelper } from "./helpers.ts";
import { completeSubset } from "./subset.ts";
import { chooseTypes } from "./types.ts";
import { type GeneratorOptions, validateGeneratorOptions } from "./weights.ts";
import { withConstructs } from "./with-constructs.ts";

const STAGES: readonly Stage[] = ["compute", "vertex", "fragment"];

/**
 * Writes a valid WGSL module whose entry points end, have no data races, and show in their results most of what they
 * compute. One seed always gives the same text.
 */
export function generateWgsl(seed: number, options: GeneratorOptions = {}): string {
  validateGeneratorOptions(options);
  return withConstructs(generatePlainWgsl(seed, options), options, new Random(seedFor(seed, "constructs")));
}

function generatePlainWgsl(seed: number, options: GeneratorOptions): string {
  const draft = new Draft(seed, options);
  if (options.subset) return new ConfinedProgram(draft, completeSubset(options.subset)).write();
  const { random, weights, size } = draft;
  const stage = (): Stage => STAGES[random.weighted([weights.compute * 6, weights.vertex, weights.fragment * 2.5])];
  chooseTypes(draft);
  declareGlobals(draft);
  if (draft.wants("calls", 0.3)) declareHelper(draft, undefined);
  const hasSecond = random.chance(0.1);
  const share = hasSecond ? size / 2 : size;
  declareEntryPoint(draft, "main", stage(), Math.ceil(share * (0.5 + random.fraction())));
  if (hasSecond) declareEntryPoint(draft, "second", stage(), Math.ceil(share));
  return draft.text();
}
