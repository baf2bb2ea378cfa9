import { type AnyPass, type KeysOf, requireBooleans, requireKnownKeys } from "@nanoshade/pipeline";
import { validateGeneratorOptions } from "../generate/weights.ts";
import { JUDGING_KEYS, requireValidJudging } from "./judging.ts";
import { type CheckOptions, generatorOptionsIn } from "./options.ts";

const CHECK_OPTIONS: KeysOf<CheckOptions> = {
  ...JUDGING_KEYS,
  runs: true,
  seed: true,
  effort: true,
  inputs: true,
  weights: true,
  size: true,
  portable: true,
  subset: true,
  constructs: true,
  examples: true,
  programs: true,
  prepare: true,
  options: true,
  also: true,
  addedFunctions: true,
  mustChange: true,
  languages: true,
  runnable: true,
  fuel: true,
  shrinks: true,
  onProgress: true,
};

/** Throws a `TypeError` at whatever a check would ignore, in its options or in the departures that a pass declares. */
export function requireKnownOptions(pass: AnyPass, options: CheckOptions): void {
  requireKnownKeys(options, CHECK_OPTIONS, "checkPass");
  const { portable, mustChange, addedFunctions } = options;
  validateGeneratorOptions(generatorOptionsIn(options));
  requireBooleans({ portable, mustChange });
  if (addedFunctions && typeof addedFunctions !== "function")
    throw new TypeError("'addedFunctions' must be a function that judges one call, or false");
  requireValidJudging(pass, options);
}
