import type { BasicBlock, Graph, GraphFunction } from "../graph/graph.ts";
import { GraphPrinter } from "./graph.ts";
import { printModule } from "./module.ts";

/** Inside quotes, Graphviz gives a meaning to backslashes and to HTML's entities. */
const escaped = (text: string): string =>
  text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/\p{Cc}/gu, " ");

function edgesOf({ exit: { kind, targets, selectors }, merge, continuing }: BasicBlock, from: number): string[] {
  const edge = (to: number, attributes: string): string => `  block${from} -> block${to}${attributes};`;
  const names = kind === "branch" ? ["true", "false"] : kind === "switch" ? ["default", ...(selectors ?? [])] : [];
  const edges = targets.map((to, i) => edge(to, i < names.length ? ` [label="${names[i]}"]` : ""));
  if (merge !== undefined) edges.push(edge(merge, ' [label="merge", style=dashed, constraint=false]'));
  if (continuing !== undefined) edges.push(edge(continuing, ' [label="continuing", style=dotted, constraint=false]'));
  return edges;
}

/** Writes a function's blocks and jumps in Graphviz's DOT language. Without a name, each function gets a graph. */
export function printDot(graph: Graph, name?: string): string {
  const chosen = graph.functions.filter((fn) => name === undefined || fn.name === name);
  if (name !== undefined && chosen.length === 0) {
    const names = graph.functions.map((fn) => `'${fn.name}'`).join(", ");
    throw new RangeError(`there is no function '${name}': the module has ${names || "none"}`);
  }
  const listings = new Map<GraphFunction, string[]>();
  class Recorder extends GraphPrinter {
    protected override body(fn: GraphFunction): void {
      const start = this.lines.length;
      super.body(fn);
      listings.set(fn, this.lines.slice(start));
    }
  }
  printModule(graph, Recorder);
  const digraph = (fn: GraphFunction): string => {
    // Only the heading of a block is not indented.
    const texts: string[] = [];
    for (const line of listings.get(fn) as string[]) {
      if (!line.startsWith(" ")) texts.push("");
      texts[texts.length - 1] += `${escaped(line)}\\l`;
    }
    const nodes = texts.map((text, block) => `  block${block} [label="${text}"];`);
    const start = [`digraph "${escaped(fn.name)}" {`, "  node [shape=box, fontname=monospace];"];
    return [...start, ...nodes, ...fn.blocks.flatMap(edgesOf), "}\n"].join("\n");
  };
  return chosen.map(digraph).join("\n");
}
