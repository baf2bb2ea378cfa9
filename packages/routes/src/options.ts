/** The options that mean the same on every route. */

import { type ByStage, GUARANTEES, type OnlyStageOption, type RelaxOption, STAGES } from "@nanoshade/ir";
import type { Specialization } from "@nanoshade/overrides";
import { type OptionRule, type OptionRules, optionIs } from "@nanoshade/pipeline";

/** What `compile` takes for stages that are given together, beside its other options. */
export interface LinkOptions extends OnlyStageOption {
  /** The entry point to take from each shader that has several of its stage. */
  readonly entryPoints?: ByStage<string>;
}

/** The options of `compile` that every language has. */
export interface CommonOptions extends Specialization, RelaxOption, LinkOptions {
  /** Make the shader smaller and faster. It computes the same, and uses the same bindings. */
  readonly optimize?: boolean;
  /** Write the shortest text. Entry points and overrides keep their names. */
  readonly minify?: boolean;
  /** With `minify`, keep all that a host can look up: bindings, structures, their members and the inputs of stages. */
  readonly keepNames?: boolean;
}

const { flag, text, record, oneOf, fields, where } = optionIs;

export const STAGE_NAMES = fields<ByStage<string>>({ vertex: text, fragment: text, compute: text });

const COMMON_OPTIONS: OptionRules<CommonOptions> = {
  entryPoint: text,
  entryPoints: STAGE_NAMES,
  onlyStage: oneOf(STAGES),
  constants: record,
  optimize: flag,
  minify: flag,
  keepNames: flag,
  relax(value, name) {
    if (typeof value === "boolean") return;
    where("true, false or a list of guarantees", Array.isArray)(value, name);
    for (const each of value as unknown[]) oneOf(GUARANTEES)(each, name);
  },
};

/** The rules for the common options and for these others. Each is taken on every route, so one object can serve several calls. */
export const withCommonOptions = (...more: readonly (object | undefined)[]): Record<string, OptionRule> =>
  Object.assign({}, COMMON_OPTIONS, ...more);
