import type { Global } from "@nanoshade/ir";
import {
  type AddressSpace,
  callGraphOf,
  definePass,
  depthModeOf,
  type EntryPointMode,
  EXECUTION_MODES,
  EXTENSION_FACTS,
  FACTS,
  FastMath,
  globalOf,
  lose,
  mapFunctions,
  mapShared,
  moduleWith,
  type Node,
  type PointerType,
  type RelaxOption,
  Scalars,
  stageIo,
  type Tree,
  walk,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import type { TargetOption } from "../grammar/target.ts";
import { liveCodeOf } from "./support/live-code.ts";

const ANY_LIBERTY = FastMath.IgnoreSpecials | FastMath.Rearrange;

function computesFloats({ kind, op, type, args }: Node, width: number | undefined): boolean {
  if (kind !== "convert" && (kind !== "builtin" || op.name === "select")) return false;
  const bit = width === 32 ? Scalars.f32 : width === 16 ? Scalars.f16 : 0;
  return (type.bit & bit) !== 0 || args.some((arg) => arg.type.bit & bit);
}

/** Whether a node would show that the depth and stencil tests come after the shader, as they may in WebGPU. */
function showsLateTests(node: Node): boolean {
  if (node.kind === "discard") return true;
  if (node.kind === "builtin" && node.op.name === "atomicLoad") return false;
  const target =
    node.kind === "store" || (node.kind === "builtin" && node.op.row.effect) ? node.args[0]?.type : undefined;
  return target?.kind === "texture" || (target?.kind === "pointer" && target.space === "storage");
}

const collectiveOf = (node: Node): string | undefined => (node.kind === "builtin" ? node.op.row.collective : undefined);

const hasBuiltin = (variables: readonly Global[], space: AddressSpace, name?: string): boolean =>
  variables.some(
    ({ symbol, io }) => (symbol.type as PointerType).space === space && io?.builtin && (!name || io.builtin === name),
  );

/** Whether the result of an entry point, which reaches these nodes and has these variables, can depend on a mode. */
function matters(
  { name, width, fastMath }: EntryPointMode,
  nodes: readonly Node[],
  variables: readonly Global[],
): boolean {
  switch (EXECUTION_MODES[name]) {
    case "floats":
      return fastMath !== ANY_LIBERTY && nodes.some((node) => computesFloats(node, width));
    case "subgroups":
      return nodes.some((node) => collectiveOf(node) === "subgroup");
    case "neighbours":
      return nodes.some((node) => collectiveOf(node) === "subgroup" || collectiveOf(node) === "derivative");
    case "tests":
      return nodes.some(showsLateTests) || hasBuiltin(variables, "output");
    case "coverage":
      return hasBuiltin(variables, "input", "sample_mask");
    case "depth":
      return false;
  }
}

/** The promise goes on the output, so every entry point that has that output must make it. */
function withDepthMode(global: Global, { functions }: Tree): Global {
  if (global.io?.builtin !== "frag_depth") return global;
  const users = functions.flatMap(({ entryPoint }) =>
    entryPoint?.interface?.includes(global.symbol) ? [entryPoint] : [],
  );
  const [depthMode, ...others] = new Set(users.map(depthModeOf));
  return depthMode && others.length === 0
    ? globalOf(global.symbol, global, stageIo({ ...global.io, depthMode }))
    : global;
}

/**
 * WGSL has no execution modes. A promise about depth moves to the depth output, if the target allows that. Any other
 * mode is dropped if the shader does nothing that it governs, and is otherwise refused, unless `relax` has
 * "execution-mode".
 *
 * Accepts: `layout(early_fragment_tests) in; … color = tint;`
 * Rejects: `layout(early_fragment_tests) in; … atomicAdd(visible, 1u);`
 */
export const relaxExecutionModes = definePass({
  name: "relax-execution-modes",
  summary: "Drops the execution modes that no result depends on, and refuses the rest",
  requires: [...EXTENSION_FACTS, "pointer-let", "io-block"],
  removes: ["execution-mode"],
  run(tree: Tree, context: Context<RelaxOption & TargetOption>) {
    if (!FACTS["execution-mode"].holds(tree)) return tree;
    const reported = new Set<string>();
    const plain = mapFunctions(tree, (fn) => {
      if (!fn.entryPoint?.modes) return fn;
      const { modes, ...entryPoint } = fn.entryPoint;
      const nodes: Node[] = [];
      const calls = callGraphOf(liveCodeOf(tree));
      for (const { body } of calls.reachedFrom([calls.functionOf(fn.symbol)])) walk(body, (node) => nodes.push(node));
      const connected = new Set(entryPoint.interface);
      const variables = tree.globals.filter(({ symbol }) => connected.has(symbol));
      for (const mode of modes) {
        if (reported.has(mode.name) || !matters(mode, nodes, variables)) continue;
        reported.add(mode.name);
        const message = `WGSL cannot express the execution mode ${mode.name}, which this shader's results can depend on`;
        lose(tree, { guarantee: "execution-mode", message, span: mode.span }, context);
      }
      return { ...fn, entryPoint };
    });
    const features = context.options.target?.languageFeatures;
    if (features && ![...features].includes("fragment_depth")) return plain;
    return moduleWith(plain, { globals: mapShared(tree.globals, (global) => withDepthMode(global, tree)) });
  },
});
