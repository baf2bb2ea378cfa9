import type { BasicBlock, Graph, GraphFunction } from "@nanoshade/ir";
import { listBlocks } from "./graph.ts";
import { printModule } from "./module.ts";

export interface DiagramEdge {
  readonly from: number;
  readonly to: number;
  readonly kind: "jump" | "merge" | "continuing";
  /** When a jump is taken: `true`, `false`, `default` or a selector. Empty if it always is. */
  readonly label: string;
}

/** A function as boxes and arrows. */
export interface Diagram {
  readonly name: string;
  /** The lines of each block, its heading first. */
  readonly blocks: readonly (readonly string[])[];
  readonly edges: readonly DiagramEdge[];
}

function edgesOf({ exit: { kind, targets, selectors }, merge, continuing }: BasicBlock, from: number): DiagramEdge[] {
  const names = kind === "branch" ? ["true", "false"] : kind === "switch" ? ["default", ...(selectors ?? [])] : [];
  const edges = targets.map((to, i): DiagramEdge => ({ from, to, kind: "jump", label: `${names[i] ?? ""}` }));
  if (merge !== undefined) edges.push({ from, to: merge, kind: "merge", label: "merge" });
  if (continuing !== undefined) edges.push({ from, to: continuing, kind: "continuing", label: "continuing" });
  return edges;
}

/** A diagram of each function. */
export function diagramsOf(graph: Graph): Diagram[] {
  const listed = new Map<GraphFunction, Diagram>();
  printModule(graph, {
    print(p, fn) {
      const blocks = listBlocks(p, fn).map((lines) => lines.map((line) => p.room.take(line)));
      listed.set(fn, { name: fn.name, blocks, edges: fn.blocks.flatMap(edgesOf) });
    },
  });
  return graph.functions.map((fn) => listed.get(fn) as Diagram);
}

/** Inside quotes, Graphviz gives a meaning to backslashes and to HTML's entities. */
const escaped = (text: string): string =>
  text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/\p{Cc}/gu, " ");

const STYLES = { jump: "", merge: ", style=dashed, constraint=false", continuing: ", style=dotted, constraint=false" };

function digraph({ name, blocks, edges }: Diagram): string {
  const nodes = blocks.map(
    (lines, i) => `  block${i} [label="${lines.map((line) => `${escaped(line)}\\l`).join("")}"];`,
  );
  const arrows = edges.map(
    ({ from, to, kind, label }) => `  block${from} -> block${to}${label && ` [label="${label}"${STYLES[kind]}]`};`,
  );
  const start = [`digraph "${escaped(name)}" {`, "  node [shape=box, fontname=monospace];"];
  return [...start, ...nodes, ...arrows, "}\n"].join("\n");
}

/** Writes a function's blocks and jumps in Graphviz's DOT language. Without a name, each function gets a graph. */
export function printDot(graph: Graph, name?: string): string {
  const chosen = diagramsOf(graph).filter((diagram) => name === undefined || diagram.name === name);
  if (name !== undefined && chosen.length === 0) {
    const names = graph.functions.map((fn) => `'${fn.name}'`).join(", ");
    throw new RangeError(`there is no function '${name}': the module has ${names || "none"}`);
  }
  return chosen.map(digraph).join("\n");
}
