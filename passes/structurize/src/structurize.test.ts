import { graphToTree } from "@nanoshade/compiler";
import { interpret } from "@nanoshade/interpreter";
import { buildGraph, GRAPH_SHAPES, shapedRecipe } from "@nanoshade/testing";
import { printTree } from "@nanoshade/wgsl";
import { describe, expect, test } from "vitest";
import {
  expectValidWgsl,
  graphOfJumps,
  lastFunction,
  stripMarks,
  toGraph,
  toLabelledTree,
} from "../../../test/support/control-flow.ts";
import { after, reprinted, treeOf } from "../../../test/support/listing.ts";
import { nestingOf } from "./nesting.ts";

const structured = (jumps, bare) => lastFunction(toLabelledTree, graphOfJumps(jumps, bare));

test("a block where paths meet comes after the construct that dominates it", () => {
  expect(structured([[1, 2], [3], [3], [4, 5], [5], []])).toMatchInlineSnapshot(`
    "
    fn f() {
      at(0u);
      if pick(0u) > 0u {
        at(1u);
      } else {
        at(2u);
      }
      at(3u);
      if pick(3u) > 0u {
        at(4u);
      }
      at(5u);
    }
    "
  `);
});

test("a loop of one block tests at its end", () => {
  expect(structured([[0, 1], []])).toMatchInlineSnapshot(`
    "
    fn f() {
      loop {
        at(0u);
        if pick(0u) <= 0u {
          break;
        }
      }
      at(1u);
    }
    "
  `);
});

test("a jump out of two loops is an exit from a labelled block", () => {
  expect(structured([[1, 4], [2, 3], [4, 1], [0], []])).toMatchInlineSnapshot(`
    "
    fn f() {
      done: {
        loop {
          at(0u);
          if pick(0u) <= 0u {
            break;
          }
          loop {
            at(1u);
            if pick(1u) <= 0u {
              break;
            }
            at(2u);
            if pick(2u) > 0u {
              exit done;
            }
          }
          at(3u);
        }
      }
      at(4u);
    }
    "
  `);
});

test("each case that is fallen into has a flag of its own", () => {
  expect(structured([[1, 2, 3, 4], [2], [3], [4], []])).toMatchInlineSnapshot(`
    "
    fn f() {
      at(0u);
      var reached = false;
      var reached_1 = false;
      switch pick(0u) {
        case 0u: {
          at(1u);
          reached = true;
        }
        case 1u: {
          reached = true;
        }
        case 2u: {
          reached_1 = true;
        }
        default: {
        }
      }
      if reached {
        at(2u);
        reached_1 = true;
      }
      if reached_1 {
        at(3u);
      }
      at(4u);
    }
    "
  `);
});

test("branches that share a target are one condition", () => {
  expect(structured([[3, 1], [2, 4], [3, 4], [5], [5], []], [1, 2])).toMatchInlineSnapshot(`
    "
    fn f() {
      at(0u);
      if pick(0u) > 0u || (pick(1u) > 0u && pick(2u) > 0u) {
        at(3u);
      } else {
        at(4u);
      }
      at(5u);
    }
    "
  `);
});

test("an endless loop is given the way out that WGSL asks for", () => {
  expect(structured([[0]])).toMatchInlineSnapshot(`
    "
    fn f() {
      loop {
        if false {
          break;
        }
        at(0u);
      }
    }
    "
  `);
});

test("a kill is a discard and a return", () => {
  const graph = toGraph.run(treeOf("fn f(x: f32) -> f32 { if x < 0 { return 1; } return x; }")).output;
  const [fn] = graph.functions;
  const blocks = fn.blocks.with(1, { ...fn.blocks[1], exit: { kind: "kill", targets: [] } });
  expect(lastFunction(toLabelledTree, { ...graph, functions: [{ ...fn, blocks }] })).toMatchInlineSnapshot(`
    "
    fn f(x: f32) -> f32 {
      if x < 0.0 {
        discard;
        return 0.0;
      }
      return x;
    }
    "
  `);
});

const nest = (depth, open, middle) =>
  `${Array.from({ length: depth }, (_, i) => open(i)).join(" ")} ${middle} ${"}".repeat(depth)}`;

describe.each([
  ["with its marks", [toGraph, graphToTree]],
  ["without its marks", [toGraph, stripMarks, graphToTree]],
])("structured code, %s,", (_, roundTrip) => {
  test.each([
    "if n > 1 { g(1); } else if n > 2 { g(2); } else { g(3); } g(4);",
    "for (var i = 0u; i < n; i++) { if i == 3 { g(1); break; } g(i); } g(2);",
    "for (var i = 0u; i < n; i++) { for (var j = 0u; j < i; j++) { if j == 3 { return; } g(j); } } g(2);",
    "var x = n; while x > 1 { x /= 2; g(x); g(1); } g(x);",
    "switch n { case 1, 2: { g(1); } case 3: { return; } default: { g(2); } } g(3);",
  ])("comes back as it was: %s", (body) => {
    const source = `fn g(n: u32) {} fn f(n: u32) { ${body} }`;
    expect(after(roundTrip, source)).toBe(reprinted(source));
  });

  test.each([
    "if id > 1 { g(1); } BARRIER",
    "for (var i = 0u; i < id; i++) { if i == 3 { g(1); break; } } BARRIER",
    "loop { g(0); if id > 1 { break; } } BARRIER",
    "for (var i = 0u; i < n; i++) { if id > i { g(1); } else { g(2); } BARRIER }",
    "for (var i = 0u; i < n; i++) { if i == 2 { continue; } if id > i { g(1); } BARRIER }",
    "if n > 1 { switch id { case 0: { if id < n { break; } g(1); } default: {} } BARRIER }",
    "if n > 1 { return; } for (var i = 0u; i < n; i++) { while id > i { if n > 2 { break; } } BARRIER }",
  ])("keeps a barrier uniform: %s", (body) => {
    const source = `fn g(n: u32) {} @compute @workgroup_size(8)
      fn main(@builtin(local_invocation_index) id: u32, @builtin(workgroup_id) group: vec3u) {
        let n = group.x; ${body.replace("BARRIER", "workgroupBarrier();")}
      }`;
    expect(() => expectValidWgsl(treeOf(after(roundTrip, source)))).not.toThrow();
  });

  test.each([
    ["55 ifs", nest(55, (i) => `if n > ${i} { g(${i});`, "g(0);")],
    ["50 loops", nest(50, (i) => `while n > ${i} { g(${i});`, "g(0);")],
    ["50 else-if clauses", Array.from({ length: 50 }, (_, i) => `if n == ${i} { g(${i}); }`).join(" else ")],
    ["500 early returns", "if n > 1 { return; } g(1);".repeat(500)],
  ])("gets no flag for %s", (_, body) => {
    expect(after(roundTrip, `fn g(n: u32) {} fn f(n: u32) { ${body} g(9); }`)).not.toMatch(/var |switch/);
  });
});

test.each(Object.keys(GRAPH_SHAPES))("%s stays shallow and small, and keeps its behaviour", (shape) => {
  const count = 400;
  const graph = buildGraph(shapedRecipe(shape, count));
  const tree = graphToTree.run(graph).output;
  const job = { bindings: [{ group: 0, binding: 0, data: Uint32Array.of(3, 1, 4, 1, 5, 9, 2, 6) }] };
  expect(nestingOf(tree.functions[1].body)).toBeLessThanOrEqual(125);
  expect(printTree(tree).text.split("\n").length).toBeLessThan(16 * count);
  expectValidWgsl(tree);
  expect(interpret(tree, job).buffers[0].data).toEqual(interpret(graph, job).buffers[0].data);
});
