import {
  definePass,
  type Expression,
  isPerSample,
  lose,
  type Node,
  partCount,
  type RelaxOption,
  Scalars,
  storedType,
  type Tree,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { ValueFlow } from "./support/value-flow.ts";

/** Whether a node keeps no more of a coordinate than the pixel that it lies in. */
const keepsPixel = (node: Node): boolean =>
  node.kind === "builtin"
    ? ["floor", "trunc", "ceil"].includes(node.op.name)
    : node.kind === "convert" && (node.type.bit & Scalars.integer) !== 0;

const isLocal = ({ type }: Node): boolean =>
  type.kind === "pointer" && (type.space === "function" || type.space === "private");

function onlyMoves(node: Node): boolean {
  if (node.kind === "store") return isLocal(node.args[0]);
  return node.kind !== "builtin" && node.kind !== "convert" && node.kind !== "bitcast";
}

/** Whether a node takes z or w, which differ within a pixel however they are rounded. */
function takesDepth({ kind, op, args }: Node): boolean {
  const picked = kind === "member" ? [op] : kind === "swizzle" ? op : kind === "index" ? [2] : [];
  return picked.some((component) => component >= 2) && storedType((args[0] as Expression).type).kind === "vector";
}

/** The first node that could tell a sample's place from its pixel's centre. */
function firstThatTells(tree: Tree, positions: ReadonlySet<unknown>): Node | undefined {
  const flow = new ValueFlow(tree);
  const uses = flow.nodes.flatMap(({ args }) => (args as readonly Node[]).filter(({ op }) => positions.has(op)));
  const copies = flow.after(uses, onlyMoves);
  const tells = (node: Node): boolean =>
    takesDepth(node) || (keepsPixel(node) ? partCount(node.type) > 2 : !onlyMoves(node));
  return flow.nodes.find((node) => node.args.some((arg) => copies.has(arg)) && tells(node));
}

/**
 * With a run for each sample, Vulkan's FragCoord is at that sample, and WebGPU's position is at the pixel's centre. A
 * shader that can tell is refused, unless `relax` has "sample-position". This changes nothing.
 *
 * Accepts: `color = texelFetch(picture, ivec2(gl_FragCoord.xy), gl_SampleID);`
 * Rejects: `seen[gl_SampleID] = gl_FragCoord.xy;`
 */
export const checkSamplePosition = definePass({
  name: "check-sample-position",
  summary: "Refuses a shader that runs for each sample, and uses where in its pixel that is",
  requires: ["pointer-let", "pointer-argument", "io-block"],
  run(tree: Tree, context: Context<RelaxOption>) {
    if (!tree.globals.some(({ io }) => isPerSample(io))) return tree;
    const ioOf = new Map(tree.globals.map(({ symbol, io }) => [symbol, io]));
    const positions = tree.functions.flatMap(({ entryPoint }) => {
      const variables = (entryPoint?.stage === "fragment" && entryPoint.interface) || [];
      const runsPerSample = variables.some((variable) => isPerSample(ioOf.get(variable)));
      return runsPerSample ? variables.filter((variable) => ioOf.get(variable)?.builtin === "position") : [];
    });
    const culprit = positions.length > 0 ? firstThatTells(tree, new Set(positions)) : undefined;
    if (culprit) {
      const message = "WGSL cannot express FragCoord at a sample: its position is at the centre of the pixel";
      lose(tree, { guarantee: "sample-position", message, span: culprit.span }, context);
    }
    return tree;
  },
});
