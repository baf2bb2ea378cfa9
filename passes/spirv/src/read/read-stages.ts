/** Reads a SPIR-V binary for each stage, in the light of the others. */

import {
  type BindingSlot,
  type ByStage,
  definePass,
  eachStage,
  type FixedOverride,
  fixedOverrides,
  type Graph,
  graphStagesLanguage,
  Has,
  mapStages,
  moduleWith,
  type Override,
  type Stage,
  stagesLanguage,
  storedType,
  walkFunction,
} from "@nanoshade/ir";
import { CompileError, type Context, type Problem, SourceError } from "@nanoshade/pipeline";
import type { LinkOptions } from "@nanoshade/routes";
import { spirvLanguage } from "@nanoshade/spirv-format";
import type { ReadOptions } from "./options.ts";
import { readSpirv } from "./read-spirv.ts";
import { type SpirvSummary, summarize } from "./summary.ts";

type Options = ReadOptions & LinkOptions;

const inStage = (stage: Stage, message: string): string => `in the ${stage} stage, ${message}`;

/** Does something with one stage's binary, so that an error says which. */
function naming<Result>(stage: Stage, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (error instanceof CompileError) throw new SourceError(error.diagnostics[0].code, inStage(stage, error.message));
    if (error instanceof SourceError)
      throw new SourceError(error.code, inStage(stage, error.message), error.span, error.notes);
    throw error;
  }
}

function chooseEntryPoint({ entryPoints }: SpirvSummary, stage: Stage, wanted: string | undefined): string {
  const fitting = entryPoints.filter((each) => each.stage === stage && (wanted ?? each.name) === each.name);
  if (fitting.length === 1) return fitting[0].name;
  const all = entryPoints.map((each) => `'${each.name}' (${each.stage ?? "another stage"})`).join(", ") || "none";
  const problem =
    fitting.length > 1
      ? `there are several ${stage} entry points, so name one`
      : `there is no ${stage} entry point${wanted === undefined ? "" : ` '${wanted}'`}`;
  throw new SourceError("entry-point", `${problem}: the module has ${all}`);
}

/** A constant is for whichever stages have its id, and there must be one. */
function requireKnownConstants(summaries: ByStage<SpirvSummary>, { constants = {} }: Options): void {
  const known = new Set(eachStage(summaries).flatMap(([, { specIds }]) => [...specIds]));
  const unknown = Object.keys(constants).find((key) => !known.has(key));
  if (unknown === undefined) return;
  const all = [...known].join(", ") || "none";
  throw new SourceError("override", `no specialization constant has the id '${unknown}': the stages have ${all}`);
}

function optionsFor(stage: Stage, summary: SpirvSummary, options: Options): ReadOptions {
  const { entryPoint, entryPoints, constants } = options;
  return {
    ...options,
    entryPoint: chooseEntryPoint(summary, stage, entryPoints?.[stage] ?? entryPoint),
    entryPointStage: stage,
    constants: constants && Object.fromEntries(Object.entries(constants).filter(([key]) => summary.specIds.has(key))),
  };
}

/** The bindings of the textures of a class that a module uses. */
function texturesOf({ globals, functions }: Graph, wanted: "sampled" | "depth"): BindingSlot[] {
  const textures = globals.filter(({ symbol }) => {
    const type = storedType(symbol.type);
    return type.kind === "texture" && type.shape.class === wanted;
  });
  if (textures.length === 0) return [];
  const used = new Set<unknown>();
  for (const fn of functions) walkFunction(fn, Has.Reference, ({ op }) => used.add(op));
  return textures.filter(({ symbol }) => used.has(symbol)).map(({ group = 0, binding = 0 }) => ({ group, binding }));
}

/** The bindings that are depth textures in the other stage of a render pipeline, and ordinary ones in this. */
function depthTexturesFor(stage: Stage, { vertex, fragment }: ByStage<Graph>): BindingSlot[] {
  if (!vertex || !fragment || stage === "compute") return [];
  const [own, other] = stage === "vertex" ? [vertex, fragment] : [fragment, vertex];
  const depths = new Set(texturesOf(other, "depth").map(({ group, binding }) => `${group} ${binding}`));
  return depths.size === 0
    ? []
    : texturesOf(own, "sampled").filter(({ group, binding }) => depths.has(`${group} ${binding}`));
}

/** A host that could set a constant in one stage, and not in another, would make them disagree. */
function withFixed(graph: Graph, fixed: ReadonlyMap<number | undefined, FixedOverride>): Graph {
  const fix = (override: Override): Override =>
    fixed.has(override.id) ? { ...override, id: undefined, derived: true } : override;
  return fixed.size === 0 ? graph : moduleWith(graph, { overrides: graph.overrides.map(fix) });
}

/**
 * SPIR-V does not say in a type that an image holds depths, or that a constant sizes an array. What any stage shows of
 * these must hold for all, so the stages are read together.
 *
 * Before: a vertex shader that asks an image for its size, and a fragment shader that compares with it
 * After:  `var map: texture_depth_2d;` in both
 */
export const readStages = definePass({
  name: "read-stages",
  summary: "Reads the entry point of each stage from its SPIR-V module",
  from: stagesLanguage(spirvLanguage),
  to: graphStagesLanguage,
  target: readSpirv.target,
  run(binaries: ByStage<Uint32Array>, context: Context<Options>): ByStage<Graph> {
    const summaries = mapStages(binaries, (binary, stage) => naming(stage, () => summarize(binary)));
    requireKnownConstants(summaries, context.options);
    const fixed = new Map<number | undefined, FixedOverride>();
    const read = (stage: Stage, depthTextures: BindingSlot[]): Graph => {
      // A second reading has nothing new to say.
      const isFirst = depthTextures.length === 0;
      return naming(stage, () =>
        readSpirv.transform(binaries[stage] as Uint32Array, {
          options: { ...optionsFor(stage, summaries[stage] as SpirvSummary, context.options), depthTextures },
          sources: context.sources,
          target: context.target,
          report(problem: Problem) {
            const { severity, code, message, span, notes } = problem;
            if (isFirst) context.report({ severity, code, message: inStage(stage, message), span, notes });
          },
          record(ledger, entry) {
            const override = ledger === fixedOverrides ? (entry as FixedOverride) : undefined;
            const isRepeat = override && fixed.get(override.specId)?.value === override.value;
            if (override) fixed.set(override.specId, override);
            if (isFirst && !isRepeat) context.record(ledger, entry);
          },
          run: (pass, input) => context.run(pass, input),
        }),
      );
    };
    const alone = mapStages(binaries, (_, stage) => read(stage, []));
    return mapStages(alone, (graph, stage) => {
      const depthTextures = depthTexturesFor(stage, alone);
      return withFixed(depthTextures.length > 0 ? read(stage, depthTextures) : graph, fixed);
    });
  },
});
