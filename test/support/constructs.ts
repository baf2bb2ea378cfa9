/** One construct of each form, for the tests of extended languages. */

import { defineAttribute, defineBuiltin, defineExpression, defineStatement, extend } from "nanoshade/extend";
import { bool, f32, i32, u32, vectorOf } from "nanoshade/ir";
import { template } from "nanoshade/rules";
import { wgsl } from "nanoshade/wgsl";

export const swap = defineStatement({
  name: "swap",
  types: [i32, u32, f32],
  operands: (type) => ({ first: { writes: type }, second: { writes: type } }),
  meaning: ({ first, second }, b) => template.statements(b)`let old = ${first}; ${first} = ${second}; ${second} = old;`,
});

export const repeat = defineStatement({
  name: "repeat",
  operands: { count: u32 },
  block: true,
  meaning: ({ count, body }, b) => template.statements(b)`for (var i = 0u; i < ${count}; i++) { ${body} }`,
});

export const bump = defineExpression({
  name: "postIncrement",
  types: [i32, u32],
  operands: (type) => ({ cell: { writes: type } }),
  result: (type) => type,
  meaning({ cell }, b) {
    const old = b.let(b.load(cell));
    b.store(cell, b.op("+", old, 1));
    return old;
  },
});

export const peek = defineExpression({
  name: "peekAt",
  operands: { cell: { reads: u32 } },
  result: u32,
  meaning: ({ cell }, b) => b.load(cell),
});

export const average = defineBuiltin({
  name: "average",
  types: [u32, vectorOf(u32, 2)],
  operands: (type) => ({ x: type, y: type }),
  result: (type) => type,
  kernel: ({ x, y }) => Math.floor((x + y) / 2),
});

export const lowerAverage = average.lowering(({ x, y }, b) =>
  b.op("+", b.op("&", x, y), b.op(">>", b.op("^", x, y), 1)),
);

export const sync = defineStatement({
  name: "sync",
  keyword: true,
  effects: { collective: "barrier" },
  meaning: (_, b) => template.statements(b)`workgroupBarrier();`,
});

export const likely = defineAttribute({
  name: "likely",
  on: ["if", "switch", "loop", "function", "variable"],
  operands: { taken: bool, weight: f32 },
  defaults: { taken: 1, weight: 1 },
  hint: true,
});

export const pinned = defineAttribute({
  name: "pinned",
  on: ["loop", "function", "variable"],
  meaning: (tree) => tree,
});

export const CONSTRUCTS = [swap, repeat, bump, peek, average, sync, likely, pinned];

export const everything = extend(wgsl, { name: "Everything", constructs: CONSTRUCTS, lowerings: [lowerAverage] });
