import {
  BUILTIN_VALUES,
  Inexpressible,
  partCount,
  Scalars,
  type Stage,
  type StageIo,
  storedType,
  type Tree,
} from "@nanoshade/ir";
import { type IoVariable, isOutput } from "./entry-points.ts";

const MAX_CLIP_DISTANCES = 8;

/** WGSL wants interpolation only between the two stages, and wants it spelled out for integers. */
function attributesOf(variable: IoVariable, stage: Stage, hasSecondSource: boolean): StageIo {
  const { builtin, invariant, location, blendSource, interpolation, sampling } = variable.io;
  if (builtin) return { builtin, invariant };
  if (stage !== (isOutput(variable) ? "vertex" : "fragment")) {
    return { location, blendSource: hasSecondSource ? (blendSource ?? 0) : undefined };
  }
  if (interpolation === "flat" || storedType(variable.symbol.type).bit & Scalars.integer)
    return { location, interpolation: "flat" };
  return { location, interpolation: interpolation ?? (sampling && "perspective"), sampling };
}

/** What about a variable a stage cannot have in WGSL, if anything. */
function objection(variable: IoVariable, stage: Stage): string | undefined {
  const { builtin, foreign, location } = variable.io;
  const type = storedType(variable.symbol.type);
  const direction = isOutput(variable) ? "output" : "input";
  if (foreign) return `the built-in ${foreign === "cull_distances" ? "CullDistance" : foreign}`;
  if (!builtin)
    return stage === "compute" || type.bit === Scalars.bool
      ? `${type.name} at location ${location} of a ${stage} shader`
      : undefined;
  if (!BUILTIN_VALUES[builtin][`${direction}Of`].includes(stage))
    return `'${builtin}' as an ${direction} of a ${stage} shader`;
  return builtin === "clip_distances" && partCount(type) > MAX_CLIP_DISTANCES
    ? `more than ${MAX_CLIP_DISTANCES} clip distances`
    : undefined;
}

/** Tells apart the inputs of an entry point, or its outputs. */
export const keyOf = ({ builtin, location, blendSource }: StageIo): string =>
  builtin ?? `location ${location}${blendSource ? " (second source)" : ""}`;

/** The attributes of each of the inputs, or the outputs, of an entry point. `spanOf` finds a use to blame for a refusal. */
export function stageAttributes(
  tree: Tree,
  variables: readonly IoVariable[],
  stage: Stage,
  spanOf: (variable: IoVariable) => number,
): StageIo[] {
  const refuse = (feature: string, variable: IoVariable) => new Inexpressible(tree, feature, spanOf(variable));
  const second = variables.find((each) => stage === "fragment" && isOutput(each) && each.io.blendSource);
  const colors = variables.filter(({ io }) => io.location !== undefined);
  const isPair =
    colors.length === 2 && colors.every(({ io, symbol }) => io.location === 0 && symbol.type === second?.symbol.type);
  if (second && (!isPair || second.io.blendSource !== 1))
    throw refuse("dual-source blending, but for two outputs of one type at location 0", second);
  const taken = new Set<string>();
  return variables.map((variable) => {
    const problem = objection(variable, stage);
    if (problem) throw refuse(problem, variable);
    const io = attributesOf(variable, stage, second !== undefined);
    if (taken.has(keyOf(io))) throw refuse(`two variables for ${keyOf(io)}`, variable);
    taken.add(keyOf(io));
    return io;
  });
}
