import {
  BUILTIN_VALUES,
  type BuiltinValue,
  type BuiltinValueName,
  type DiagnosticFilter,
  f32,
  type LanguageFeature,
  Scalars,
  type StageIo,
  type Syntax,
  stageIo,
  type Type,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type { Checker } from "./checker.ts";
import { requireConstant, requireInteger } from "./conversions.ts";
import { checkValue } from "./expressions.ts";
import { didYouMean } from "./suggest.ts";

/** The least and the most arguments of each attribute. */
const ARITIES = {
  align: [1, 1],
  binding: [1, 1],
  blend_src: [1, 1],
  builtin: [1, 2],
  compute: [0, 0],
  diagnostic: [2, 2],
  fragment: [0, 0],
  group: [1, 1],
  id: [1, 1],
  interpolate: [1, 2],
  invariant: [0, 0],
  location: [1, 1],
  must_use: [0, 0],
  size: [1, 1],
  subgroup_size: [1, 1],
  vertex: [0, 0],
  workgroup_size: [1, 3],
} as const;

export type AttributeName = keyof typeof ARITIES;
export type Attributes = readonly Syntax.Attribute[];

export function attributeNamed(attributes: Attributes, name: AttributeName): Syntax.Attribute | undefined {
  for (let i = 0; i < attributes.length; i++) if (attributes[i].text === name) return attributes[i];
  return undefined;
}

export const IO_ATTRIBUTES: readonly AttributeName[] = ["builtin", "location", "interpolate", "invariant"];

const DIAGNOSTIC_RULES = ["derivative_uniformity", "subgroup_uniformity"];

export const invalidAttribute = (message: string, span: Span): SourceError =>
  new SourceError("attribute", message, span);

/** Checks that each attribute is known, allowed on `target`, given once, and has the right number of arguments. */
export function requireAllowed(attributes: Attributes, allowed: readonly AttributeName[], target: string): void {
  for (let i = 0; i < attributes.length; i++) {
    const { text, args, span } = attributes[i];
    const name = allowed[allowed.indexOf(text as AttributeName)];
    if (name === undefined) {
      const isKnown = Object.hasOwn(ARITIES, text);
      const problem = isKnown ? `cannot be used on ${target}` : `is not an attribute${didYouMean(text, allowed)}`;
      throw invalidAttribute(`'@${text}' ${problem}`, span);
    }
    if (name !== "diagnostic" && attributeNamed(attributes, name) !== attributes[i])
      throw invalidAttribute(`'@${name}' is given twice`, span);
    const { 0: least, 1: most } = ARITIES[name];
    if (args.length < least || args.length > most) {
      throw invalidAttribute(
        `'@${name}' takes ${least === most ? least : `${least} to ${most}`} argument${most === 1 ? "" : "s"}`,
        span,
      );
    }
  }
}

/** The value of an attribute such as `@binding(K + 1)`, if it is there. */
export function integerAttribute(
  c: Checker,
  attribute: Syntax.Attribute | undefined,
  least = 0,
  most = Infinity,
): number | undefined {
  if (!attribute) return undefined;
  const what = `'@${attribute.text}'`;
  const value = requireConstant(requireInteger(c, checkValue(c, attribute.args[0]), what), what).op.value as number;
  if (value >= least && value <= most) return value;
  throw invalidAttribute(
    `${what} must be ${value < least ? `at least ${least}` : `at most ${most}`}, but is ${value}`,
    attribute.span,
  );
}

/** An argument that is one of a fixed set of words, whatever the program declares. */
function word<Word extends string>(syntax: Syntax.Expression, allowed: readonly Word[], what: string): Word {
  const position = allowed.indexOf(syntax.text as Word);
  if (syntax.kind === "name" && !syntax.template && position >= 0) return allowed[position];
  throw invalidAttribute(
    `expected ${what}${didYouMean(syntax.text, allowed) || `: one of ${allowed.join(", ")}`}`,
    syntax.span,
  );
}

/** The filters among a list of attributes or directives. Only a directive may repeat a rule, and only to agree. */
export function readFilters(
  c: Checker,
  list: readonly Syntax.Attribute[],
  areDirectives = false,
): DiagnosticFilter[] | undefined {
  if (list.length === 0) return undefined;
  const filters = new Map<string, DiagnosticFilter>();
  for (const { text, args, span } of list) {
    if (text !== "diagnostic") continue;
    const severity = word(args[0], ["error", "warning", "info", "off"], "a severity");
    const rule = args[1].text;
    if (!rule.includes(".") && !DIAGNOSTIC_RULES.includes(rule)) {
      c.warn("unknown-rule", `'${rule}' is not a diagnostic rule${didYouMean(rule, DIAGNOSTIC_RULES)}`, args[1].span);
    }
    const earlier = filters.get(rule);
    if (earlier && (!areDirectives || earlier.severity !== severity))
      throw invalidAttribute(`'${rule}' already has a filter here`, span);
    filters.set(rule, { severity, rule });
  }
  return filters.size > 0 ? [...filters.values()] : undefined;
}

const BUILTIN_NAMES = Object.keys(BUILTIN_VALUES) as BuiltinValueName[];

const BUILTIN_FEATURES: { readonly [Name in BuiltinValueName]?: LanguageFeature } = {
  subgroup_id: "subgroup_id",
  num_subgroups: "subgroup_id",
  global_invocation_index: "linear_indexing",
  workgroup_index: "linear_indexing",
};

function readBuiltin(c: Checker, { args, span }: Syntax.Attribute, type: Type, invariant?: true): StageIo {
  const builtin = word(args[0], BUILTIN_NAMES, "the name of a built-in value");
  const expected: BuiltinValue = BUILTIN_VALUES[builtin];
  if (expected.extension) c.requireExtension(expected.extension, `'${builtin}'`, span);
  const feature = args.length > 1 ? "fragment_depth" : BUILTIN_FEATURES[builtin];
  if (feature) c.requireFeature(feature, args.length > 1 ? "a depth mode" : `'${builtin}'`, span);
  if (builtin === "clip_distances") {
    const fits = type.kind === "array" && type.element === f32 && type.count >= 1 && type.count <= 8;
    if (!fits) throw invalidAttribute(`'${builtin}' must be an array of 1 to 8 f32, not ${type.name}`, span);
  } else if (type !== expected.type)
    throw invalidAttribute(`'${builtin}' must be ${expected.type.name}, not ${type.name}`, span);
  if (args.length === 1) return stageIo({ builtin, invariant });
  if (builtin !== "frag_depth") throw invalidAttribute("only 'frag_depth' takes a second argument", args[1].span);
  return stageIo({ builtin, depthMode: word(args[1], ["less", "greater"], "a depth mode") });
}

const NOT_INTERPOLATED: StageIo = {};

function readInterpolation({ args }: Syntax.Attribute): StageIo {
  const interpolation = word(args[0], ["perspective", "linear", "flat"], "an interpolation type");
  if (args.length === 1) return { interpolation };
  const samplings =
    interpolation === "flat" ? (["first", "either"] as const) : (["center", "centroid", "sample"] as const);
  return { interpolation, sampling: word(args[1], samplings, `a sampling for '${interpolation}'`) };
}

/** What the attributes say about a value of this type entering or leaving a stage, if they say anything. */
export function readStageIo(c: Checker, attributes: Attributes, type: Type): StageIo | undefined {
  if (attributes.length === 0) return undefined;
  const builtin = attributeNamed(attributes, "builtin");
  const location = attributeNamed(attributes, "location");
  const interpolate = attributeNamed(attributes, "interpolate");
  const blendSource = attributeNamed(attributes, "blend_src");
  const invariant = attributeNamed(attributes, "invariant");
  const needsLocation = interpolate ?? blendSource;
  if (needsLocation && !location)
    throw invalidAttribute(`'@${needsLocation.text}' needs '@location'`, needsLocation.span);
  if (builtin && location) throw invalidAttribute("'@builtin' and '@location' cannot be used together", location.span);
  const io = builtin && readBuiltin(c, builtin, type, invariant && true);
  if (invariant && io?.builtin !== "position")
    throw invalidAttribute("'@invariant' needs '@builtin(position)'", invariant.span);
  if (!location) return io;

  if (!(type.bit & Scalars.numeric) || type.kind === "matrix") {
    throw invalidAttribute(`'@location' needs a numeric scalar or vector, not ${type.name}`, location.span);
  }
  if (blendSource) c.requireExtension("dual_source_blending", "'@blend_src'", blendSource.span);
  const { interpolation, sampling } = interpolate ? readInterpolation(interpolate) : NOT_INTERPOLATED;
  if (interpolate && interpolation !== "flat" && type.bit & Scalars.integer) {
    throw invalidAttribute("an integer can only be interpolated as 'flat'", interpolate.span);
  }
  return stageIo({
    location: integerAttribute(c, location),
    blendSource: integerAttribute(c, blendSource, 0, 1),
    interpolation,
    sampling,
  });
}
