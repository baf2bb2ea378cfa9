/** The attributes of a value that enters or leaves a stage. */

import {
  BUILTIN_VALUES,
  type BuiltinValue,
  type BuiltinValueName,
  f32,
  MAX_CLIP_DISTANCES,
  Scalars,
  type StageIo,
  stageIo,
  type Type,
} from "@nanoshade/ir";
import type { LanguageFeature } from "../grammar/target.ts";
import type * as Syntax from "../syntax.ts";
import {
  type AttributeName,
  type Attributes,
  attributeNamed,
  integerAttribute,
  invalidAttribute,
  word,
} from "./attributes.ts";
import type { Checker } from "./checker.ts";

export const IO_ATTRIBUTES: readonly AttributeName[] = ["builtin", "location", "interpolate", "invariant"];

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
    const fits = type.kind === "array" && type.element === f32 && type.count >= 1 && type.count <= MAX_CLIP_DISTANCES;
    if (!fits)
      throw invalidAttribute(`'${builtin}' must be an array of 1 to ${MAX_CLIP_DISTANCES} f32, not ${type.name}`, span);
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
