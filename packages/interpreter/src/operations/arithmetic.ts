/** Computations on values. They come from the kernels of the builtin table, for every language. */
import {
  type Arithmetic,
  arithmeticOf,
  type Builtin,
  bool,
  builtinNamed,
  f16,
  f32,
  i32,
  type Kernel,
  type ScalarType,
  u32,
  type Value,
} from "@nanoshade/ir";
import {
  type Layout,
  type ListLayout,
  partLayout,
  partPosition,
  SCALAR_LAYOUTS,
  type ScalarName,
  scalarIn,
} from "../layout.ts";
import type { Assembler, Operand } from "../machine/assembler.ts";
import { Code, ZERO } from "../machine/code.ts";
import type { Lane } from "../machine/lane.ts";
import type { Machine } from "../machine/machine.ts";
import { type Check, outsideDomain, undefinedWhenUnguarded } from "./domains.ts";

export const SCALAR_TYPES: Readonly<Record<ScalarName, ScalarType>> = { bool, i32, u32, f32, f16 };

export const isFloat = (scalar: ScalarName): scalar is "f32" | "f16" => scalar === "f32" || scalar === "f16";

/** Arithmetic that notices when a step inside a kernel overflows, even if the result does not. */
class Watched implements Arithmetic {
  readonly type: ScalarType;
  readonly strict = false;
  /** The last result that was not finite, or 0. */
  overflow = 0;
  readonly round: Arithmetic["round"];
  readonly multiply: Arithmetic["multiply"];

  constructor(scalar: ScalarName) {
    const { type, round, multiply } = arithmeticOf(SCALAR_TYPES[scalar], false);
    this.type = type;
    this.round = round;
    this.multiply = multiply;
    if (!isFloat(scalar)) return;
    this.round = (exact) => {
      const rounded = round(exact);
      if (!Number.isFinite(rounded)) this.overflow = rounded;
      return rounded;
    };
    this.multiply = (a, b) => this.round(a * b);
  }

  reportTo(machine: Machine): void {
    if (this.overflow !== 0) machine.watch(this.overflow, this.type === f16 ? "f16" : "f32");
    this.overflow = 0;
  }
}

/** 0 for a scalar, which stands for each component beside a vector or a matrix. */
const stepOf = ({ layout }: Operand): number => (layout.scalars > 1 ? 1 : 0);

export interface Checks {
  /** The builtin, if it is one. */
  readonly name?: string;
  /** Says why the operation is undefined. */
  readonly trap?: Check;
  /** Says why its result is open. */
  readonly domain?: Check;
}

/** Applies a kernel to matching components. It computes in the scalar of the first operand. */
export function eachComponent(
  asm: Assembler,
  result: Layout,
  operands: readonly Operand[],
  kernel: Kernel,
  { name = "", trap, domain }: Checks = {},
): number {
  const to = asm.allocate(result.scalars);
  const toScalar = scalarIn(result);
  const { round } = arithmeticOf(SCALAR_TYPES[toScalar], false);
  const sources = operands.map((operand) => ({
    at: operand.at,
    step: stepOf(operand),
    scalar: scalarIn(operand.layout),
  }));
  const n = new Watched(sources[0].scalar);
  const values = new Float64Array(4);
  asm.step(
    (lane, machine) => {
      for (let i = 0; i < result.scalars; i++) {
        let unset = 0;
        for (let k = 0; k < sources.length; k++) {
          const { at, step, scalar } = sources[k];
          unset |= lane.unset[at + i * step];
          values[k] = lane.read(at + i * step, scalar);
          if (isFloat(scalar)) machine.watch(values[k], scalar);
        }
        if (unset) {
          lane.write(to + i, toScalar, 0, 1);
          continue;
        }
        const problem = trap?.(n, values[0], values[1], values[2], values[3]);
        if (problem) machine.trap(problem);
        const open = domain?.(n, values[0], values[1], values[2], values[3]);
        if (open) machine.report("non-finite", open);
        const value = round(Number(kernel(n, values[0], values[1], values[2], values[3])));
        if (isFloat(toScalar)) machine.watch(value, toScalar);
        n.reportTo(machine);
        lane.write(to + i, toScalar, value);
        machine.tracker?.endComponent(i);
      }
    },
    result.scalars,
    { kind: "each", name, operands, result: { at: to, layout: result } },
  );
  return to;
}

function readValue(lane: Lane, at: number, layout: Layout, machine: Machine): Value {
  if (layout.kind === "scalar") {
    const value = lane.read(at, layout.scalar);
    if (isFloat(layout.scalar)) machine.watch(value, layout.scalar);
    return value;
  }
  const { element, count } = layout as ListLayout;
  const parts: Value[] = [];
  for (let i = 0; i < count; i++) parts.push(readValue(lane, at + i * element.scalars, element, machine));
  return parts;
}

function writeValue(lane: Lane, at: number, layout: Layout, value: Value, machine: Machine): void {
  if (layout.kind === "scalar") {
    lane.write(at, layout.scalar, Number(value));
    if (isFloat(layout.scalar)) machine.watch(lane.floats[at], layout.scalar);
    return;
  }
  const parts = value as readonly Value[];
  for (let i = 0; i < parts.length; i++) {
    writeValue(lane, at + partPosition(layout, i), partLayout(layout, i), parts[i], machine);
  }
}

/** Applies a kernel to whole vectors and matrices. */
export function onWhole(
  asm: Assembler,
  result: Layout,
  operands: readonly Operand[],
  kernel: (n: Arithmetic, ...operands: never[]) => Value,
  name = "",
): number {
  const to = asm.allocate(result.scalars);
  const n = new Watched(scalarIn(operands[0].layout));
  asm.step(
    (lane, machine) => {
      if (lane.hasUnset(operands)) {
        lane.unset.fill(1, to, to + result.scalars);
        return;
      }
      const values = operands.map(({ at, layout }) => readValue(lane, at, layout, machine));
      writeValue(lane, to, result, kernel(n, ...(values as never[])), machine);
      n.reportTo(machine);
    },
    operands[0].layout.scalars,
    { kind: "whole", name, operands, result: { at: to, layout: result } },
  );
  return to;
}

type Shortcuts = Readonly<Record<string, Code | undefined>>;

const BITWISE: Shortcuts = { "&": Code.And, "|": Code.Or, "^": Code.Xor, "==": Code.Equal, "!=": Code.NotEqual };
const INTEGER: Shortcuts = { ...BITWISE, "+": Code.Add, "-": Code.Subtract, "*": Code.Multiply };

/** The commonest operators have instructions of their own. A test holds each to its kernel. */
const SHORTCUTS: Readonly<Record<ScalarName, Shortcuts>> = {
  bool: BITWISE,
  i32: { ...INTEGER, "<": Code.SignedLess, "<=": Code.SignedLessOrEqual },
  u32: { ...INTEGER, "<": Code.UnsignedLess, "<=": Code.UnsignedLessOrEqual },
  f32: {
    "+": Code.FloatAdd,
    "-": Code.FloatSubtract,
    "*": Code.FloatMultiply,
    "/": Code.FloatDivide,
    "==": Code.FloatEqual,
    "<": Code.FloatLess,
    "<=": Code.FloatLessOrEqual,
  },
  f16: {},
};

const MIRRORED: Readonly<Record<string, string | undefined>> = { ">": "<", ">=": "<=" };

function eachInstruction(asm: Assembler, code: Code, count: number, a: Operand, b: Operand): number {
  const to = asm.allocate(count);
  for (let i = 0; i < count; i++) asm.emit(code, to + i, a.at + i * stepOf(a), b.at + i * stepOf(b));
  return to;
}

/** Chooses without looking at the values, so that every bit is kept. */
export function select(asm: Assembler, condition: Operand, ifTrue: number, ifFalse: number, count: number): number {
  const to = asm.allocate(count);
  for (let i = 0; i < count; i++) {
    asm.emit(Code.Select, to + i, ifTrue + i, ifFalse + i, condition.at + i * stepOf(condition));
  }
  return to;
}

/** Sets `to` to the sum of `count` products, added in order. The factors on the left are `step` registers apart. */
function sumProducts(
  asm: Assembler,
  scalar: ScalarName,
  to: number,
  a: number,
  step: number,
  b: number,
  count: number,
): void {
  const layout = SCALAR_LAYOUTS[scalar];
  const apply = (operator: "+" | "*", x: number, y: number): number =>
    applyBuiltin(asm, builtinNamed(operator), layout, [
      { at: x, layout },
      { at: y, layout },
    ]);
  let sum = apply("*", a, b);
  for (let i = 1; i < count; i++) sum = apply("+", sum, apply("*", a + i * step, b + i));
  if (!asm.redirect(sum, to)) asm.move(to, sum, 1);
}

/** A matrix times a vector or a matrix, a vector times a matrix, or the dot product of two vectors. */
export function linearProduct(asm: Assembler, result: Layout, left: Operand, right: Operand): number {
  const inner = (left.layout as ListLayout).count;
  const rows = left.layout.scalars / inner;
  const to = asm.allocate(result.scalars);
  for (let i = 0; i < result.scalars; i++) {
    const column = right.at + Math.floor(i / rows) * inner;
    sumProducts(asm, scalarIn(result), to + i, left.at + (i % rows), rows, column, inner);
  }
  return to;
}

/** Computes a builtin that has a kernel, other than a product of linear algebra. An unguarded one traps out of range. */
export function applyBuiltin(asm: Assembler, builtin: Builtin, result: Layout, operands: readonly Operand[]): number {
  const { name, form, row } = builtin;
  const [a, b, c] = operands;
  const scalar = scalarIn(a.layout);
  const mirrored = MIRRORED[name];
  const code = form === "binary" ? SHORTCUTS[scalar][mirrored ?? name] : undefined;
  if (code !== undefined) return eachInstruction(asm, code, result.scalars, mirrored ? b : a, mirrored ? a : b);
  if (name === "!")
    return eachInstruction(asm, Code.Equal, result.scalars, a, { at: ZERO, layout: SCALAR_LAYOUTS.bool });
  if (name === "select") return select(asm, c, b.at, a.at, result.scalars);
  if (name === "dot") return linearProduct(asm, result, a, b);
  if (row.whole) return onWhole(asm, result, operands, row.whole, name);
  const trap = row.guard && !builtin.guard ? undefinedWhenUnguarded(builtin) : undefined;
  return eachComponent(asm, result, operands, row.kernel as Kernel, { name, trap, domain: outsideDomain(builtin) });
}
