import { abstractInt, scalarOf } from "../types/numeric.ts";
import type { Type } from "../types/type.ts";
import { type Arithmetic, arithmeticOf, EvaluationError } from "../values/arithmetic.ts";
import { isComposite, type Scalar, type Value } from "../values/value.ts";
import type { Builtin, ExactKernel, Kernel } from "./builtin.ts";
import { matrixProduct } from "./kernels.ts";

/** Whether `*` on operands of these types is a product of linear algebra, and not one of components. */
export function isMatrixProduct(builtin: Builtin, left: Type, right: Type | undefined): boolean {
  if (builtin.name !== "*" || left.kind === "scalar" || right?.kind === "scalar") return false;
  return left.kind === "matrix" || right?.kind === "matrix";
}

/** Applies `compute` to matching components. A scalar beside a vector or a matrix stands for each of its parts. */
function mapComponents(operands: readonly Value[], compute: (scalars: readonly Scalar[]) => Scalar): Value {
  const composite = operands.find(isComposite);
  if (!composite) return compute(operands as Scalar[]);
  return composite.map((_, i) =>
    mapComponents(
      operands.map((operand) => (isComposite(operand) ? operand[i] : operand)),
      compute,
    ),
  );
}

function checkedExact(result: bigint | boolean): Scalar {
  if (typeof result === "boolean") return Number(result);
  if (BigInt.asIntN(64, result) !== result) throw new EvaluationError(`${result} overflows ${abstractInt.name}`);
  return result;
}

function evaluateExact({ row }: Builtin, operands: readonly Value[]): Value {
  if (row.exact) {
    const exact: ExactKernel = row.exact;
    return mapComponents(operands, ([a, b = 0, c = 0]) => checkedExact(exact(a as bigint, BigInt(b), BigInt(c))));
  }
  // `dot` is the one builtin that takes whole vectors of abstract integers.
  const products = mapComponents(operands, ([a, b]) => checkedExact((a as bigint) * (b as bigint))) as bigint[];
  return products.reduce((sum, product) => checkedExact(sum + product) as bigint);
}

type AnyWholeKernel = (n: Arithmetic, ...operands: Value[]) => Value;

/**
 * Computes a builtin that has a kernel. With `strict` it follows the rules of constant evaluation and throws
 * `EvaluationError`; without, those of a running shader.
 */
export function evaluateBuiltin(
  builtin: Builtin,
  types: readonly Type[],
  operands: readonly Value[],
  strict: boolean,
): Value {
  const scalar = scalarOf(types[0]);
  if (scalar === abstractInt) return evaluateExact(builtin, operands);
  const n = arithmeticOf(scalar, strict);
  const whole = isMatrixProduct(builtin, types[0], types[1]) ? matrixProduct : builtin.row.whole;
  if (whole) return (whole as AnyWholeKernel)(n, ...operands);
  const kernel = builtin.row.kernel as Kernel;
  return mapComponents(operands, (scalars) => {
    const [a, b, c, d] = scalars as number[];
    return n.round(Number(kernel(n, a, b, c, d)));
  });
}
