import {
  Inexpressible,
  MAX_CLIP_DISTANCES,
  partCount,
  Scalars,
  type Stage,
  type StageIo,
  stageIo,
  storedType,
  type Tree,
} from "@nanoshade/ir";
import { firstUse, hasBuiltin, type IoVariable, isBetweenStages, isOutput } from "@nanoshade/transform";

/** A signature has interpolation only between the two stages, and has it spelled out for integers. */
function attributesOf(variable: IoVariable, stage: Stage, hasSecondSource: boolean): StageIo {
  const { builtin, depthMode, invariant, location, blendSource, interpolation, sampling } = variable.io;
  if (builtin) return stageIo({ builtin, depthMode, invariant });
  if (!isBetweenStages(variable, stage)) {
    return stageIo({ location, blendSource: hasSecondSource ? (blendSource ?? 0) : undefined });
  }
  if (interpolation === "flat" || storedType(variable.symbol.type).bit & Scalars.integer)
    return stageIo({ location, interpolation: "flat" });
  return stageIo({ location, interpolation: interpolation ?? (sampling && "perspective"), sampling });
}

/** What about a variable a stage cannot have in its signature, if anything. */
function objection(variable: IoVariable, stage: Stage): string | undefined {
  const { builtin, foreign, location } = variable.io;
  const type = storedType(variable.symbol.type);
  const direction = isOutput(variable) ? "output" : "input";
  // Earlier passes have removed the other foreign values.
  if (foreign) return "the built-in CullDistance";
  if (!builtin)
    return stage === "compute" || type.bit === Scalars.bool
      ? `${type.name} at location ${location} of a ${stage} shader`
      : undefined;
  if (!hasBuiltin(stage, builtin, variable)) return `'${builtin}' as an ${direction} of a ${stage} shader`;
  return builtin === "clip_distances" && partCount(type) > MAX_CLIP_DISTANCES
    ? `more than ${MAX_CLIP_DISTANCES} clip distances`
    : undefined;
}

/** Tells apart the inputs of an entry point, or its outputs. */
const keyOf = ({ builtin, location = 0, blendSource = 0 }: StageIo): string | number =>
  builtin ?? 2 * location + blendSource;

const refusal = (tree: Tree, feature: string, { symbol }: IoVariable): Inexpressible =>
  new Inexpressible(tree, feature, firstUse(tree.functions, symbol));

function isBlendPair(variables: readonly IoVariable[], second: IoVariable): boolean {
  const colors = variables.filter(({ io }) => io.location !== undefined);
  const fits = ({ io, symbol }: IoVariable): boolean =>
    io.location === 0 && (io.blendSource ?? 0) < 2 && symbol.type === second.symbol.type;
  return colors.length === 2 && colors.every(fits);
}

/** The attributes of each of the inputs, or each of the outputs, of an entry point. */
export function stageAttributes(tree: Tree, variables: readonly IoVariable[], stage: Stage): StageIo[] {
  const second = variables.find((each) => each.io.blendSource && stage === "fragment" && isOutput(each));
  if (second && !isBlendPair(variables, second)) {
    throw refusal(tree, "dual-source blending, but for two outputs of one type at location 0", second);
  }
  const keys = new Set<string | number>();
  return variables.map((variable) => {
    const io = attributesOf(variable, stage, second !== undefined);
    const isRepeat = keys.has(keyOf(io));
    const problem =
      objection(variable, stage) ??
      (isRepeat ? `two variables for ${io.builtin ?? `location ${io.location}`}` : undefined);
    if (problem) throw refusal(tree, problem, variable);
    keys.add(keyOf(io));
    return io;
  });
}
