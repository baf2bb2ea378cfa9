import { make, mapFunctions, rewriteBlock, Sym, voidType } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { expectValidWgsl, lastFunction } from "../../../test/support/control-flow.ts";
import { leavesAlone, treeOf } from "../../../test/support/listing.ts";
import { eliminateLabels } from "./index.ts";

/** WGSL has no labels, so `if true { … }` stands for a labelled block, and `discard` for an exit from it. */
function eliminated(body) {
  const label = new Sym("label", "done", voidType);
  const tree = mapFunctions(treeOf(`fn g(n: u32) {} fn f(n: u32) { ${body} }`), (fn) => ({
    ...fn,
    body: rewriteBlock(fn.body, {
      discard: () => make.statement("exit", label, [], 0),
      if: ({ args: [test, block] }) =>
        test.kind === "constant" ? make.statement("labelled", label, [block], 0) : undefined,
    }),
  }));
  const text = lastFunction(eliminateLabels, tree);
  expectValidWgsl(treeOf(`fn g(n: u32) {} ${text}`));
  return text;
}

test("what follows an early exit becomes an else", () => {
  expect(eliminated("if true { if n > 1 { g(1); discard; } g(2); } g(3);")).toMatchInlineSnapshot(`
    "
    fn f(n: u32) {
      if n > 1u {
        g(1u);
      } else {
        g(2u);
      }
      g(3u);
    }
    "
  `);
});

test("an exit that an else cannot replace is a break from a switch", () => {
  expect(eliminated("if true { if n > 1 { if n > 2 { discard; } g(1); } g(2); } g(3);")).toMatchInlineSnapshot(`
    "
    fn f(n: u32) {
      switch 0u {
        default: {
          if n > 1u {
            if n > 2u {
              break;
            }
            g(1u);
          }
          g(2u);
        }
      }
      g(3u);
    }
    "
  `);
});

test("at the end of a function it is a return", () => {
  expect(eliminated("if true { if n > 1 { if n > 2 { discard; } g(1); } g(2); }")).toMatchInlineSnapshot(`
    "
    fn f(n: u32) {
      if n > 1u {
        if n > 2u {
          return;
        }
        g(1u);
      }
      g(2u);
    }
    "
  `);
});

test("an exit through a switch and a loop sets a flag", () => {
  expect(
    eliminated("if true { while n > 1 { switch n { case 0: { discard; } default: {} } g(1); } } g(2);"),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32) {
      while n > 1u {
        var leave = false;
        switch n {
          case 0u: {
            leave = true;
          }
          default: {
          }
        }
        if leave {
          break;
        }
        g(1u);
      }
      g(2u);
    }
    "
  `);
});

test("an exit to the last part of a loop is a continue", () => {
  expect(
    eliminated("loop { if true { if n > 1 { if n > 2 { discard; } g(1); } g(2); } g(3); if n > 3 { break; } g(4); }"),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32) {
      loop {
        if n > 1u {
          if n > 2u {
            continue;
          }
          g(1u);
        }
        g(2u);
        continuing {
          g(3u);
          let done = n > 3u;
          if !done {
            g(4u);
          }
          break if done;
        }
      }
    }
    "
  `);
});

test("but not before a barrier, which a continue would make non-uniform", () => {
  expect(
    eliminated("while n > 3 { if true { if n > 1 { if n > 2 { discard; } break; } g(2); } workgroupBarrier(); }"),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32) {
      while n > 3u {
        if n > 1u {
          if n <= 2u {
            break;
          }
        } else {
          g(2u);
        }
        workgroupBarrier();
      }
    }
    "
  `);
});

test("leaves a program without labels alone", () => {
  expect(leavesAlone(eliminateLabels, "fn f(n: u32) { while n > 1 { break; } }")).toBe(true);
});
