import { floatControlsOf, orderingOf } from "../builtins/builtin.ts";
import { Has } from "../tree/features.ts";
import type { Node } from "../tree/node.ts";
import { incidental, inNodes, inProgram } from "./rows.ts";

/** Whether a node has float controls that cannot be emulated, as a rounding mode can. */
export function hasStrictFloats(node: Node): boolean {
  const controls = floatControlsOf(node);
  return controls !== undefined && controls.rounding === undefined;
}

const qualified = (description: string, removedBy: string, test: (node: Node) => boolean) =>
  incidental(inNodes(description, removedBy, Has.Qualified, test));

/** What an operation or an entry point promises beyond its plain meaning. */
// biome-ignore format: a table reads best with a row to a line
export const QUALIFIERS = {
  "float-controls": qualified("an operation on floats that must be computed as it is written", "relax-float-controls", hasStrictFloats),
  "rounding-mode": qualified("a conversion with a rounding mode", "emulate-builtins", (node) => floatControlsOf(node)?.rounding !== undefined),
  "memory-ordering": qualified("a barrier or an atomic with a scope and an order of its own", "lower-barriers", (node) => orderingOf(node) !== undefined),
  "execution-mode": incidental(inProgram("an entry point with execution modes", "relax-execution-modes", ({ functions }) =>
    functions.some(({ entryPoint }) => entryPoint?.modes))),
};
