import { basicBlock, bool, graphLanguage, make, pointerTo, Sym, u32, voidType } from "@nanoshade/ir";
import { CompileError, pipeline } from "@nanoshade/pipeline";
import { expect, test } from "vitest";
import { graphOfJumps, lastFunction } from "../../../test/support/control-flow.ts";
import { eliminatePhis } from "./index.ts";

const again = new Sym("parameter", "again", bool);

/** A loop of one block, whose phis take the first of each pair on the way in and the second on the way back. */
function loopWith(phis, result, locals = []) {
  const exit = (kind, value, targets) => ({ kind, value, targets, selectors: undefined });
  const incoming = (values) => values.map((value, from) => ({ from, value }));
  const blocks = [
    { phis: [], instructions: [], exit: exit("jump", undefined, [1]) },
    {
      phis: phis.map(([symbol, ...values]) => ({ symbol, incoming: incoming(values) })),
      instructions: [],
      exit: exit("branch", make.use(again), [1, 2]),
    },
    { phis: [], instructions: [], exit: exit("return", result, []) },
  ].map(basicBlock);
  const symbol = new Sym("function", "f", result?.type ?? voidType);
  const parameters = [again, ...locals].map((each) => ({ symbol: each }));
  return { ...graphOfJumps([[]]), functions: [{ symbol, name: "f", parameters, locals: [], blocks }] };
}

const [a, b] = ["a", "b"].map((name) => new Sym("let", name, u32));
const number = (value) => make.constant(u32, value);

test("copies all at once, and only on the edge that is taken", () => {
  const swap = loopWith(
    [
      [a, number(1), make.use(b)],
      [b, number(2), make.use(a)],
    ],
    make.use(a),
  );
  expect(lastFunction(eliminatePhis, swap)).toMatchInlineSnapshot(`
    "
    fn f(again: bool) -> u32 {
      var a: u32;
      var b: u32;
    block0:
      a = 1u
      b = 2u
      jump block1
    block1:
      branch again -> block2, block3
    block2:
      let v = a
      a = b
      b = v
      jump block1
    block3:
      return a
    }
    "
  `);
});

test("a phi that can have only one value needs no variable", () => {
  expect(lastFunction(eliminatePhis, loopWith([[a, number(1), make.use(a)]], make.use(a)))).toMatchInlineSnapshot(`
    "
    fn f(again: bool) -> u32 {
    block0:
      jump block1
    block1:
      let a = 1u
      branch again -> block1, block2
    block2:
      return a
    }
    "
  `);
});

test("refuses a phi of pointers", () => {
  const type = pointerTo(u32, "function");
  const pointers = ["p", "q"].map((name) => new Sym("parameter", name, type));
  const graph = loopWith([[new Sym("let", "r", type), ...pointers.map((each) => make.use(each))]], undefined, pointers);
  graphLanguage.verify(graph);
  expect(() => pipeline(eliminatePhis).run(graph)).toThrow(CompileError);
  expect(() => pipeline(eliminatePhis).run(graph)).toThrow("ptr<function, u32> cannot depend on the path taken");
});

test("leaves a graph without phis alone", () => {
  const graph = graphOfJumps([[1, 2], [2], []]);
  expect(pipeline(eliminatePhis).run(graph).output).toBe(graph);
});
