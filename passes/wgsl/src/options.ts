/** The options that WGSL's passes read. */

import type { BindingOptions } from "@nanoshade/bindings";
import type { BindingSlot } from "@nanoshade/ir";
import { type OptionRules, optionIs } from "@nanoshade/pipeline";
import type { StageIoOptions } from "@nanoshade/stage-io";
import type { Target, TargetOption } from "./grammar/target.ts";

/** The options for a shader in another language that becomes WGSL. They do nothing for WGSL input. */
export interface WgslPortingOptions extends BindingOptions, StageIoOptions {}

/** The options that reading and writing WGSL add to those of every language. */
export interface WgslOptions extends TargetOption, WgslPortingOptions {}

export const PUSH_CONSTANT_FORMS = ["buffer", "uniform", "storage", "immediate"] as const;

const { flag, index, names, oneOf, fields, where } = optionIs;

export const WGSL_OPTIONS: OptionRules<WgslOptions> = {
  target: fields<Target>({ extensions: names, languageFeatures: names }),
  pushConstants: oneOf(PUSH_CONSTANT_FORMS),
  pushConstantBinding(value, name) {
    fields<BindingSlot>({ group: index, binding: index })(value, name);
    for (const key of ["group", "binding"] as const) index((value as BindingSlot)[key], `${name}.${key}`);
  },
  bindingShift: index,
  chooseBinding: where("a function", (value) => typeof value === "function"),
  flipY: flag,
  zeroDrawBases: flag,
};
