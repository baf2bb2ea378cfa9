import { definePass, type Global, type PointerType, type StageIo, type Tree } from "@nanoshade/ir";
import type { Context, Span } from "@nanoshade/pipeline";
import { entryOf, inputsOf, isLocated, outputsOf, type Port } from "./ports.ts";

function interpolationOf({ interpolation = "perspective", sampling }: StageIo): string {
  return `${interpolation}, ${sampling ?? (interpolation === "flat" ? "first" : "center")}`;
}

function mismatchOf(input: Port, output: Port | undefined, vertex: string): string | undefined {
  const start = `'${input.name}' at @location(${input.io.location})`;
  if (!output) return `${start} is not an output of '${vertex}'`;
  if (input.type !== output.type)
    return `${start} is ${input.type.name}, but '${vertex}' gives ${output.type.name} there`;
  const [wanted, given] = [input, output].map(({ io }) => `@interpolate(${interpolationOf(io)})`);
  return wanted === given ? undefined : `${start} has ${wanted}, but '${vertex}' gives it ${given}`;
}

/** All that a layout says of a binding, less what one entry can allow both ways. */
function kindOf({ symbol }: Global): string {
  const { space, access, element } = symbol.type as PointerType;
  if (space === "handle") return element.name;
  return space === "uniform"
    ? "a uniform buffer"
    : access === "read"
      ? "a read-only storage buffer"
      : "a writable storage buffer";
}

/**
 * Each stage of a render pipeline can be valid, and the two not fit. This takes a module with one fragment entry point,
 * and is given one with the vertex entry point. It changes nothing, and reports where they disagree.
 *
 * Accepts: a vertex shader that gives `@location(0) uv: vec2f` and more, and a fragment shader that takes just that
 * Rejects: the same, if the fragment shader takes `@location(0) uv: vec3f`
 */
export const checkStagesMatch = definePass({
  name: "check-stages-match",
  summary: "Reports where a fragment shader does not fit a vertex shader",
  run(tree: Tree, context: Context<{ readonly vertex: Tree }>) {
    const { vertex } = context.options;
    const { name } = entryOf(vertex);
    const fail = (message: string, span: Span): void =>
      context.report({ severity: "error", code: "stage-mismatch", message, span });
    const outputs = new Map(outputsOf(entryOf(vertex)).map((output) => [output.io.location, output]));
    for (const input of inputsOf(entryOf(tree)).filter(isLocated)) {
      const mismatch = mismatchOf(input, outputs.get(input.io.location), name);
      if (mismatch) fail(mismatch, input.span);
    }
    const slotOf = ({ group, binding }: Global): string => `@group(${group}) @binding(${binding})`;
    const theirs = new Map(vertex.globals.map((global) => [slotOf(global), global]));
    for (const global of tree.globals) {
      const other = global.group === undefined ? undefined : theirs.get(slotOf(global));
      if (other && kindOf(other) !== kindOf(global))
        fail(
          `'${global.name}' at ${slotOf(global)} is ${kindOf(global)}, but '${name}' uses ${kindOf(other)} there`,
          global.symbol.span,
        );
    }
    return tree;
  },
});
