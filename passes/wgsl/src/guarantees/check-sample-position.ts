import {
  type BuiltinCall,
  definePass,
  EXTENSION_FACTS,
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
import { liveCodeOf } from "./support/live-code.ts";
import { isLocal, ValueFlow } from "./support/value-flow.ts";

/** Whether a node keeps no more of a coordinate than the pixel that it lies in. */
const keepsPixel = (node: Node): boolean =>
  node.kind === "builtin"
    ? ["floor", "trunc", "ceil"].includes(node.op.name)
    : node.kind === "convert" && (node.type.bit & Scalars.integer) !== 0;

function onlyMoves(node: Node): boolean {
  if (node.kind === "store") return isLocal(node.args[0]);
  return node.kind !== "builtin" && node.kind !== "convert" && node.kind !== "bitcast";
}

/** The components that a node takes of a vector of four. */
function picked({ kind, op, args }: Node): readonly number[] {
  const base = args[0] && storedType(args[0].type);
  if (base?.kind !== "vector" || base.count !== 4) return [];
  return kind === "member" ? [op] : kind === "swizzle" ? op : kind === "index" ? [0, 1, 2, 3] : [];
}

/**
 * The operations of `z + dot(vec2(dpdx(z), dpdy(z)), floor(xy) + 0.5 - xy)`, which is the depth at the centre wherever
 * the position is. `lower-entry-point-io` writes that, to give WGSL its own meaning in Vulkan.
 */
function recentring({ nodes }: ValueFlow): Set<Node> {
  const lets = new Map<unknown, Node>(nodes.flatMap((node) => (node.kind === "let" ? [[node.op, node.args[0]]] : [])));
  const defined = (node: Node): Node => lets.get(node.op) ?? node;
  const call = (name: string, node: Node | undefined): BuiltinCall | undefined => {
    const definition = node && defined(node);
    return definition?.kind === "builtin" && definition.op.name === name ? definition : undefined;
  };
  return new Set(
    nodes.flatMap((node) => {
      const sum = call("+", node);
      const product = call("dot", sum?.args[1]);
      const offset = call("-", product?.args[1]);
      const slopes = product ? defined(product.args[0]).args : [];
      const parts = [
        sum,
        offset,
        call("floor", call("+", offset?.args[0])?.args[0]),
        call("dpdx", slopes[0]),
        call("dpdy", slopes[1]),
      ];
      return parts.every(Boolean) ? (parts as Node[]) : [];
    }),
  );
}

/** The first node that could tell a sample's place from its pixel's centre. Drivers take w at the centre. */
function firstThatTells(tree: Tree, positions: ReadonlySet<unknown>): Node | undefined {
  const flow = new ValueFlow(tree);
  const uses = flow.nodes.flatMap(({ args }) => (args as readonly Node[]).filter(({ op }) => positions.has(op)));
  const copies = flow.after(uses, (node) => onlyMoves(node) && picked(node).join() !== "3");
  const depths = flow.after(
    flow.nodes.filter((node) => copies.has(node) && picked(node).includes(2)),
    onlyMoves,
  );
  const exempt = recentring(flow);
  const tells = (node: Node): boolean =>
    keepsPixel(node)
      ? partCount(node.type) > 2 || depths.has(node.args[0] as Node)
      : !onlyMoves(node) && !exempt.has(node);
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
  requires: [...EXTENSION_FACTS, "pointer-let", "pointer-argument", "io-block"],
  run(tree: Tree, context: Context<RelaxOption>) {
    if (!tree.globals.some(({ io }) => isPerSample(io))) return tree;
    const ioOf = new Map(tree.globals.map(({ symbol, io }) => [symbol, io]));
    const positions = tree.functions.flatMap(({ entryPoint }) => {
      const variables = (entryPoint?.stage === "fragment" && entryPoint.interface) || [];
      const runsPerSample = variables.some((variable) => isPerSample(ioOf.get(variable)));
      return runsPerSample ? variables.filter((variable) => ioOf.get(variable)?.builtin === "position") : [];
    });
    const culprit = positions.length > 0 ? firstThatTells(liveCodeOf(tree), new Set(positions)) : undefined;
    if (culprit) {
      const message = "WGSL cannot express FragCoord at a sample: its position is at the centre of the pixel";
      lose(tree, { guarantee: "sample-position", message, span: culprit.span }, context);
    }
    return tree;
  },
});
