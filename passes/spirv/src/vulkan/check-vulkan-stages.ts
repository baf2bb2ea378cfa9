import {
  definePass,
  type Node,
  orderingOf,
  type PointerType,
  Scalars,
  STAGES,
  type Stage,
  storedType,
  type Tree,
  type Type,
  withPlace,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import {
  hasBuiltin,
  type IoVariable,
  interfaceFinder,
  isBetweenStages,
  isOutput,
  leavesOf,
  placeOf,
  walkStage,
} from "@nanoshade/transform";

const invalid = (tree: Tree, problem: string, span: Span): SourceError =>
  new SourceError("malformed-spirv", withPlace(tree, `invalid SPIR-V: ${problem}`, span), span);

/** What a node is, if it is something that a stage cannot have. */
function forbidden(node: Node, stage: Stage): string | undefined {
  if (node.kind === "discard") return stage === "fragment" ? undefined : "a discard";
  if (node.kind === "variable") {
    const isShared = (node.type as PointerType).space === "workgroup";
    return isShared && stage !== "compute" ? `the workgroup variable '${node.op.name}'` : undefined;
  }
  if (node.kind !== "builtin") return undefined;
  if (stage !== "compute" && orderingOf(node)?.scope === "workgroup") return "the memory scope Workgroup";
  const { collective, stages } = node.op.row;
  const isTiedToStage = collective === "derivative" || collective === "barrier";
  return isTiedToStage && !stages?.includes(stage) ? node.op.name : undefined;
}

function suitsStage(variable: IoVariable, stage: Stage): boolean {
  const name = variable.io.builtin ?? variable.io.foreign;
  if (name === undefined) return stage !== "compute";
  if (name === "subgroup_size" || name === "subgroup_invocation_id") return !isOutput(variable);
  if (name === "clip_distances" || name === "cull_distances") return isBetweenStages(variable, stage);
  if (name === "point_size") return stage === "vertex" && isOutput(variable);
  if (name === "base_vertex" || name === "base_instance") return stage === "vertex" && !isOutput(variable);
  return hasBuiltin(stage, name, variable);
}

/** A scalar, a vector or an array of them can share its locations. Anything else takes them whole. */
function widthOf(type: Type): number {
  if (type.kind === "array") return widthOf(type.element);
  return type.kind === "scalar" || type.kind === "vector" ? type.count : 4;
}

/** Whether a type is made of numbers, can start at a component, and ends within the location. */
function fitsLocation(type: Type, component: number): boolean {
  if (leavesOf(type).some((leaf) => leaf.type.bit === Scalars.bool)) return false;
  return component + widthOf(type) <= 4;
}

/** The built-in value, or each component of each location, that a variable takes. */
function placesOf({ io, symbol }: IoVariable): string[] {
  const { builtin, foreign, location, component = 0, blendSource } = io;
  if (location === undefined) return [`'${builtin ?? foreign}'`];
  const type = storedType(symbol.type);
  const index = blendSource ? `, index ${blendSource}` : "";
  return leavesOf(type).flatMap((_, i) =>
    Array.from({ length: widthOf(type) }, (_, j) => `component ${component + j} of location ${location + i}${index}`),
  );
}

/** `taken` has the places of the entry point's other variables. */
function problemOf(variable: IoVariable, stage: Stage, taken: Set<string>): string | undefined {
  const { location, component = 0, blendSource } = variable.io;
  const type = storedType(variable.symbol.type);
  const direction = isOutput(variable) ? "output" : "input";
  if (!suitsStage(variable, stage)) return `cannot be an ${direction} of a ${stage} shader`;
  if (blendSource !== undefined && (stage !== "fragment" || !isOutput(variable))) return "cannot have an Index";
  if (location !== undefined && !fitsLocation(type, component))
    return `cannot be ${type.name} at component ${component} of a location`;
  for (const place of placesOf(variable)) {
    if (taken.has(direction + place)) return `is a second ${direction} for ${place}`;
    taken.add(direction + place);
  }
  return undefined;
}

/**
 * SPIR-V that is written back as SPIR-V keeps its stages and interfaces, so what Vulkan forbids there must not get
 * through. This changes nothing.
 *
 * Accepts: `@location(0) var<input> a: vec2f; @location(0) @component(2) var<input> b: f32;`
 * Rejects: `@location(0) var<input> a: vec3f; @location(0) @component(2) var<input> b: f32;`
 */
export const checkVulkanStages = definePass({
  name: "check-vulkan-stages",
  summary: "Refuses an entry point whose code, inputs or outputs Vulkan does not allow in its stage",
  requires: ["io-block"],
  run(tree) {
    const interfaceOf = interfaceFinder(tree);
    const titles = new Set<string>();
    for (const fn of tree.functions) {
      const stage = fn.entryPoint?.stage;
      if (!stage) continue;
      const title = `${stage} shader '${fn.name}'`;
      if (titles.has(title)) throw invalid(tree, `there is a second ${title}`, fn.symbol.span);
      titles.add(title);
      const taken = new Set<string>();
      for (const variable of interfaceOf(fn)) {
        const problem = problemOf(variable, stage, taken);
        if (problem) throw invalid(tree, `'${variable.name}' ${problem}`, variable.symbol.span);
      }
    }
    for (const stage of STAGES) {
      walkStage(tree, stage, true, (node, fn) => {
        const feature = forbidden(node, stage);
        if (feature) throw invalid(tree, `a ${stage} shader cannot have ${feature}`, placeOf(node, fn));
      });
    }
    return tree;
  },
});
