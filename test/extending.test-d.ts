import { defineAttribute, defineBuiltin, defineStatement } from "nanoshade/extend";
import { type Block, type Builder, type Expression, rewrite, type Tree, u32 } from "nanoshade/ir";
import { expectTypeOf } from "vitest";

const repeat = defineStatement({
  name: "repeat",
  types: [u32],
  operands: (type) => ({ count: type }),
  buffers: { log: { writes: u32, group: 0, binding: 0 } },
  block: true,
  meaning(operands) {
    expectTypeOf(operands.count).toEqualTypeOf<Expression>();
    expectTypeOf(operands.log).toEqualTypeOf<Expression>();
    expectTypeOf(operands.body).toEqualTypeOf<Block>();
  },
});

// @ts-expect-error: it has no such operand
rewrite(repeat.rules(({ times }) => times));

const double = defineBuiltin({ name: "double", operands: { x: u32 }, result: u32, kernel: ({ x }) => 2 * x });

// @ts-expect-error: only an expression can stand for a builtin
double.lowering(() => []);

// @ts-expect-error: it has no block
double.lowering(({ body }) => body);

defineAttribute({ name: "unroll", on: ["loop"], operands: { copies: u32 } }).rules((loop, { copies }) => {
  expectTypeOf(loop.kind).toEqualTypeOf<"loop">();
  expectTypeOf(copies).toEqualTypeOf<number>();
  return undefined;
});

declare const tree: Tree;
declare const b: Builder;
repeat.make(b, { count: b.u32(2), body: b.block(() => {}), ...repeat.declareBuffers(tree).buffers });
