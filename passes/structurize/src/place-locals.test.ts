import { graphToTree } from "@nanoshade/compiler";
import { hoistLocals } from "@nanoshade/hoist-locals";
import { pointerTo, TreeModuleBuilder, u32 } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { lastFunction, toGraph } from "../../../test/support/control-flow.ts";
import { after, leavesAlone } from "../../../test/support/listing.ts";
import { placeLocals } from "./index.ts";

const inFunction = (body) => `fn f(n: u32, out: ptr<function, u32>) { ${body} }`;
const placed = (body) => after([hoistLocals, placeLocals], inFunction(body));
const throughGraph = (body) => after([toGraph, graphToTree], inFunction(body));

test("a variable that is stored to once is a let", () => {
  expect(placed("if n > 1 { var v = vec2(n, 2); var w = v; *out = v.x + w[n]; }")).toMatchInlineSnapshot(`
    "
    fn f(n: u32, out: ptr<function, u32>) {
      if n > 1u {
        let v = vec2u(n, 2u);
        var w = v;
        *out = v.x + w[n];
      }
    }
    "
  `);
});

test("a value that a loop's body shares with its continuing block is declared in that loop", () => {
  expect(
    throughGraph(
      "loop { let step = *out * n; if step == 7 { continue; } *out += 2; continuing { break if step > 9; } }",
    ),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32, out: ptr<function, u32>) {
      loop {
        let step = *out * n;
        if step == 7u {
          continue;
        }
        *out += 2u;
        continuing {
          break if step > 9u;
        }
      }
    }
    "
  `);
});

test("a variable that they share is declared ahead of the first continue", () => {
  expect(
    placed(`loop {
      var step = 1u;
      if n > 1 { step = 2; if *out == 7 { continue; } }
      *out += 2;
      continuing { break if step > 1; }
    }`),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32, out: ptr<function, u32>) {
      loop {
        var step = 1u;
        if n > 1u {
          step = 2u;
          if *out == 7u {
            continue;
          }
        }
        *out += 2u;
        continuing {
          break if step > 1u;
        }
      }
    }
    "
  `);
});

test("a phi's variable is in the innermost scope that can hold it", () => {
  const module = new TreeModuleBuilder();
  module.function("f", { parameters: { n: u32, out: pointerTo(u32, "function") } }, (b, { n, out }) => {
    // In Graph a temporary is a phi: `step` in the inner arm, and `total` at the head of the loop.
    const step = b.temporary(b.u32(0), "step");
    const total = b.temporary(n, "total");
    const addStep = () => {
      b.if(
        b.op(">", n, 3),
        () => b.store(step, 1),
        () => b.store(step, 2),
      );
      b.store(out, b.load(step));
    };
    const trip = () => {
      b.if(b.op(">", n, 2), addStep);
      b.store(total, b.load(out));
    };
    b.if(b.op(">", n, 1), () => b.while(() => b.op(">", b.load(total), 0), trip));
  });
  const graph = toGraph.run(module.finish()).output;
  expect(graph.functions[0].locals).toEqual([]);
  expect(lastFunction(graphToTree, graph)).toMatchInlineSnapshot(`
    "
    fn f(n: u32, out: ptr<function, u32>) {
      if n > 1u {
        var total = n;
        while total > 0u {
          if n > 2u {
            var step: u32;
            if n > 3u {
              step = 1u;
            } else {
              step = 2u;
            }
            *out = step;
          }
          let total_1 = *out;
          total = total_1;
        }
      }
    }
    "
  `);
});

test("a variable that one trip leaves for the next stays outside the loop", () => {
  const text = placed(
    "var last = 0u; for (var i = 0u; i < n; i++) { var sum = 0u; while sum < n { sum += last; } last = sum; }",
  );
  expect(text).toMatchInlineSnapshot(`
    "
    fn f(n: u32, out: ptr<function, u32>) {
      var last = 0u;
      for (var i = 0u; i < n; i++) {
        var sum = 0u;
        while sum < n {
          sum += last;
        }
        last = sum;
      }
    }
    "
  `);
});

test("leaves a function without locals alone", () => {
  expect(leavesAlone(placeLocals, inFunction("var x = n; *out = x;"))).toBe(true);
});
