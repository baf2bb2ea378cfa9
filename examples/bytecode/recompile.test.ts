import { interpret } from "@nanoshade/interpreter";
import fc from "fast-check";
import { pipeline, wgslToTree } from "nanoshade";
import { unflatten } from "nanoshade/ir";
import { describe, expect, test } from "vitest";
import { ARITHMETIC, COLLATZ, execute, REGISTERS } from "./bytecode.ts";
import { recompile, toFlat, toSpirv, toWgsl } from "./recompile.ts";

const LENGTH = 20;
const register = fc.nat(REGISTERS - 5);
const target = fc.nat(LENGTH);
const op = (...names) => fc.constantFrom(...names);
const instruction = fc.oneof(
  { weight: 2, arbitrary: fc.record({ op: op("set"), to: register, value: fc.nat(5) }) },
  { weight: 4, arbitrary: fc.record({ op: op(...Object.keys(ARITHMETIC)), to: register, a: register, b: register }) },
  { weight: 2, arbitrary: fc.record({ op: op("load"), to: register, address: register }) },
  { weight: 4, arbitrary: fc.record({ op: op("store"), from: register, address: register }) },
  { weight: 4, arbitrary: fc.record({ op: op("jump-if-less"), a: register, b: register, target }) },
  { weight: 1, arbitrary: fc.record({ op: op("jump", "halt"), target }) },
  {
    weight: 1,
    arbitrary: fc.record({ op: op("jump-table"), index: register, targets: fc.array(target, { maxLength: 4 }) }),
  },
);

describe.each([
  ["WGSL", (tree) => wgslToTree.run(toWgsl(tree)).output],
  ["SPIR-V", toSpirv],
  ["a flat listing", (tree) => pipeline(unflatten).run(toFlat(tree), { verify: true }).output],
])("recompiled to %s,", (_, backEnd) => {
  function memoryAfter(program, words, runs) {
    const bindings = [{ group: 0, binding: 0, data: Uint32Array.from(words) }];
    const { buffers } = interpret(backEnd(recompile(program)), { bindings, constants: { 0: runs }, fuel: 1e6 });
    return [...new Uint32Array(buffers[0].data.slice().buffer)];
  }

  test("the Collatz program counts its steps", () => {
    const words = [1, 2, 3, 6, 7, 27, 97];
    const memory = Uint32Array.from(words);
    for (const id of words.keys()) execute(COLLATZ, id, memory);
    expect([...memory]).toEqual([0, 1, 7, 8, 16, 111, 118]);
    expect(memoryAfter(COLLATZ, words, words.length)).toEqual([...memory]);
  });

  test("any program that halts does what running its bytecode does", () => {
    const programs = fc.array(instruction, { minLength: LENGTH, maxLength: LENGTH });
    const property = fc.property(programs, fc.array(fc.nat(9), { minLength: 4, maxLength: 4 }), (program, words) => {
      const memory = Uint32Array.from(words);
      fc.pre(execute(program, 0, memory, 1000));
      expect(memoryAfter(program, words, 1)).toEqual([...memory]);
    });
    fc.assert(property, { numRuns: 40, seed: 1 });
  });
});
