/** What `compile` and `check` take, and the checks for callers who have no types. */

import type { BindingOptions } from "@nanoshade/bindings";
import {
  type BindingSlot,
  type ByStage,
  eachStage,
  GUARANTEES,
  type RelaxOption,
  STAGES,
  type Target,
  type TargetOption,
  TEXEL_FORMATS,
} from "@nanoshade/ir";
import type { Specialization } from "@nanoshade/overrides";
import { type KeysOf, requireKnownKeys } from "@nanoshade/pipeline";
import type { ReadOptions } from "@nanoshade/spirv";
import { SPIRV_VERSIONS, type SpirvOptions } from "@nanoshade/spirv";
import { requireBinary } from "@nanoshade/spirv-format";
import type { StageIoOptions } from "@nanoshade/stage-io";
import type { LinkOptions } from "./linked-pipelines.ts";

/** WGSL text, or a SPIR-V binary. */
export type Shader = string | Uint32Array | Uint8Array;

/** A SPIR-V binary for each of the stages to link. One binary can be given for several. */
export type Stages = ByStage<Uint32Array | Uint8Array>;

/** The options for SPIR-V that becomes WGSL. They do nothing for WGSL input. */
export interface PortingOptions
  extends BindingOptions,
    StageIoOptions,
    RelaxOption,
    Pick<ReadOptions, "storageFormat"> {}

/** What `check` takes. */
export interface CheckOptions extends Specialization, TargetOption, PortingOptions, LinkOptions {}

interface OptimizeOption {
  /** Make the shader smaller and faster. It computes the same, and uses the same bindings. */
  readonly optimize?: boolean;
}

/** What `compile` takes to write SPIR-V. */
export interface ToSpirv
  extends OptimizeOption,
    Specialization,
    TargetOption,
    SpirvOptions,
    LinkOptions,
    Pick<PortingOptions, "flipY" | "relax" | "storageFormat"> {
  readonly to: "spirv";
}

/** What `compile` takes to write WGSL. */
export interface ToWgsl extends OptimizeOption, CheckOptions {
  readonly to: "wgsl";
  /** Write the shortest text. Entry points and overrides keep their names. */
  readonly minify?: boolean;
}

export const PUSH_CONSTANT_FORMS = ["buffer", "uniform", "storage", "immediate"] as const;

/** Throws a `TypeError` if a value does not suit the option of this name. */
type Rule = (value: unknown, name: string) => void;

const rule =
  (wanted: string, suits: (value: unknown) => boolean): Rule =>
  (value, name) => {
    if (!suits(value)) throw new TypeError(`'${name}' must be ${wanted}`);
  };

const oneOf = (allowed: readonly unknown[]): Rule =>
  rule(`one of "${allowed.join('", "')}"`, (value) => allowed.includes(value));

const isIterable = (value: unknown): value is Iterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.iterator in value;

/** A list or a `Map` has no keys of its own, so what it holds would be ignored. */
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !isIterable(value);

const flag = rule("true or false", (value) => typeof value === "boolean");
const text = rule("a string", (value) => typeof value === "string");
const record = rule("an object", isRecord);
const names = rule(
  "a list or a set of names",
  (value) => isIterable(value) && [...value].every((name) => typeof name === "string"),
);
const index = rule(
  "a whole number from 0 to 4294967295",
  (value) => typeof value === "number" && value >>> 0 === value,
);
const guarantee = oneOf(GUARANTEES);
const list = rule("true, false or a list of guarantees", Array.isArray);

type Rules<Options> = Readonly<Record<keyof Options, Rule>>;

/** An option that is `undefined` is as good as left out. */
function requireFields(given: object, rules: Readonly<Record<string, Rule>>, owner: string, prefix = ""): void {
  requireKnownKeys(given, rules, owner);
  for (const [key, value] of Object.entries(given)) if (value !== undefined) rules[key](value, prefix + key);
}

const fields =
  <Options>(rules: Rules<Options>): Rule =>
  (value, name) => {
    record(value, name);
    requireFields(value as object, rules, `'${name}'`, `${name}.`);
  };

const slotFields = fields<BindingSlot>({ group: index, binding: index });

/** Every option is taken on every route, so that one object can serve several calls. */
const OPTIONS: Rules<Omit<ToSpirv, "to"> & ToWgsl> = {
  to: oneOf(["spirv", "wgsl"]),
  entryPoint: text,
  entryPoints: fields<ByStage<string>>({ vertex: text, fragment: text, compute: text }),
  onlyStage: oneOf(STAGES),
  constants: record,
  optimize: flag,
  minify: flag,
  target: fields<Target>({ extensions: names, languageFeatures: names }),
  spirvVersion: oneOf(SPIRV_VERSIONS),
  debug: flag,
  file: text,
  relax(value, name) {
    if (typeof value === "boolean") return;
    list(value, name);
    for (const each of value as unknown[]) guarantee(each, name);
  },
  pushConstants: oneOf(PUSH_CONSTANT_FORMS),
  pushConstantBinding(value, name) {
    slotFields(value, name);
    for (const key of ["group", "binding"] as const) index((value as BindingSlot)[key], `${name}.${key}`);
  },
  bindingShift: index,
  chooseBinding: rule("a function", (value) => typeof value === "function"),
  storageFormat: oneOf(TEXEL_FORMATS),
  flipY: flag,
  zeroDrawBases: flag,
};

/** Throws a `TypeError` at an option that `owner` does not have, or whose value does not suit it. */
export function requireOptions(options: unknown, owner: string): void {
  if (!isRecord(options)) throw new TypeError(`the options of ${owner} must be an object`);
  requireFields(options, OPTIONS, owner);
}

/** Whatever is not a string is taken for SPIR-V, so the message names both. */
export const requireShader = (notText: unknown): void =>
  requireBinary(notText, "a shader must be a string of WGSL, or");

/** Tells stages from a shader. A buffer or a promise is neither, and is told what a shader must be. */
export const isStages = (input: unknown): input is Stages =>
  Object.prototype.toString.call(input) === "[object Object]";

const STAGE_KEYS: KeysOf<Stages> = { vertex: true, fragment: true, compute: true };

function requireStages(stages: Stages, { entryPoints = {}, onlyStage }: LinkOptions): void {
  requireKnownKeys(stages, STAGE_KEYS, "a pipeline", "stage");
  const given = eachStage(stages);
  if (given.length === 0) throw new TypeError("stages to link need a 'vertex', a 'fragment' or a 'compute'");
  for (const [stage, binary] of given) requireBinary(binary, `the ${stage} stage must be`);
  const absent = STAGES.find((stage) => !stages[stage] && (stage === onlyStage || entryPoints[stage] !== undefined));
  if (absent) throw new TypeError(`the options name the ${absent} stage, which is not given`);
}

/** Throws a `TypeError` if the input is neither a shader nor stages, or does not go with the options. */
export function requireInput(input: unknown, options: LinkOptions): void {
  if (isStages(input)) requireStages(input, options);
  else if (options.entryPoints || options.onlyStage) {
    const name = options.entryPoints ? "entryPoints" : "onlyStage";
    throw new TypeError(`'${name}' is for stages that are given together: for one shader, use 'entryPoint'`);
  } else if (typeof input !== "string") requireShader(input);
}
