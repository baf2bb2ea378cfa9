import { expect, test } from "vitest";
import { toGraph } from "../../../../test/support/control-flow.ts";
import { treeOf } from "../../../../test/support/listing.ts";
import { printDot } from "./dot.ts";

const graph = toGraph.run(treeOf("fn g() {} fn f(n: u32) { if (n & 1) > 0 { g(); } }")).output;

test("draws blocks, jumps and marks", () => {
  expect(printDot(graph, "f")).toMatchInlineSnapshot(`
    "digraph "f" {
      node [shape=box, fontname=monospace];
      block0 [label="block0: merge block2\\l  branch (n &amp; 1u) > 0u -> block1, block2\\l"];
      block1 [label="block1:\\l  g()\\l  jump block2\\l"];
      block2 [label="block2:\\l  return\\l"];
      block0 -> block1 [label="true"];
      block0 -> block2 [label="false"];
      block0 -> block2 [label="merge", style=dashed, constraint=false];
      block1 -> block2;
    }
    "
  `);
});

test("draws every function unless one is named", () => {
  expect(printDot(graph).match(/^digraph .*/gm)).toEqual(['digraph "g" {', 'digraph "f" {']);
  expect(() => printDot(graph, "h")).toThrow("there is no function 'h': the module has 'g', 'f'");
});

test("a name stays text", () => {
  const renamed = { ...graph, functions: [{ ...graph.functions[0], name: 'a" { x -> y }\n\\N&lt;' }] };
  expect(printDot(renamed).split("\n")[0]).toBe('digraph "a\\" { x -> y } \\\\N&amp;lt;" {');
});
