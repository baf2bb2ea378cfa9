import { binaryOperators, builtinNamed, evaluateBuiltin, matrixOf, vectorOf } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { listLayout, numbersLayout, SCALAR_LAYOUTS } from "../layout.ts";
import { Assembler } from "../machine/assembler.ts";
import { applyBuiltin, linearProduct, SCALAR_TYPES } from "./arithmetic.ts";
import { gather } from "./places.ts";

const EDGES = {
  bool: [0, 1],
  i32: [0, 1, -1, 7, 65537, 2 ** 31 - 1, -(2 ** 31)],
  u32: [0, 1, 7, 65537, 2 ** 31, 2 ** 32 - 1],
  f32: [0, -0, 1, -3, Math.fround(0.1), 2 ** 24, 2 ** 127, 2 ** -149, Infinity, Number.NaN],
};

test.each(Object.entries(EDGES))("every binary operator on %s gives what its kernel does", (scalar, values) => {
  const type = SCALAR_TYPES[scalar];
  const asm = new Assembler();
  for (const operator of binaryOperators.values()) {
    if (!operator.signatures.some(({ scalars }) => scalars & type.bit)) continue;
    const result = /^[<>]=?$|[=!]=/.test(operator.name) ? "bool" : scalar;
    for (const a of values) {
      for (const b of values) {
        const operands = [asm.number(a, scalar), asm.number(b, scalar)];
        const at = asm.now(() => applyBuiltin(asm, operator, SCALAR_LAYOUTS[result], operands));
        expect(asm.known(at, result), `${a} ${operator.name} ${b}`).toBe(
          evaluateBuiltin(operator, [type, type], [a, b], false),
        );
      }
    }
  }
});

test.each(["f32", "f16"])("products of %s round as their kernel does", (scalar) => {
  const type = SCALAR_TYPES[scalar];
  const asm = new Assembler();
  const make = (shape) => {
    const rows = shape.kind === "matrix" ? shape.element.count : shape.count;
    const column = (i) =>
      Array.from(
        { length: rows },
        (_, k) => ((i * 577 + k * 1301 + rows * 97) % 2047) * (scalar === "f16" ? 1 / 512 : 8191),
      );
    const value = shape.kind === "matrix" ? Array.from({ length: shape.count }, (_, i) => column(i + 1)) : column(7);
    const vector = numbersLayout(scalar, rows);
    const at = asm.now(() =>
      gather(
        asm,
        value.flat().map((number) => asm.number(number, scalar).at),
      ),
    );
    return { value, at, layout: shape.kind === "matrix" ? listLayout("matrix", vector, shape.count, 16) : vector };
  };
  const matrix = matrixOf(type, 4, 3);
  for (const [types, count] of [
    [[matrix, vectorOf(type, 4)], 3],
    [[vectorOf(type, 3), matrix], 4],
    [[matrix, matrixOf(type, 2, 4)], 6],
  ]) {
    const [left, right] = types.map(make);
    const at = asm.now(() => linearProduct(asm, numbersLayout(scalar, count), left, right));
    const expected = evaluateBuiltin(builtinNamed("*"), types, [left.value, right.value], false).flat();
    expect(expected.map((_, i) => asm.known(at + i, scalar))).toEqual(expected);
  }
});
