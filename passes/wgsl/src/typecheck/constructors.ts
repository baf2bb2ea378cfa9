import {
  abstractFloat,
  abstractInt,
  arrayOf,
  type Constant,
  type Expression,
  isComposite,
  isConstructible,
  isNumeric,
  type MatrixType,
  make,
  matrixOf,
  node,
  partCount,
  partType,
  preferredScalar,
  Scalars,
  type ScalarType,
  sameShape,
  scalarOf,
  type Type,
  u32,
  type Value,
  type VectorType,
  vectorOf,
  withScalar,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { coerce, commonType, concretize, folded, materialize } from "./conversions.ts";
import { wrongCount } from "./overload-errors.ts";
import { requireShortArrays, requireWithinLimits } from "./type-limits.ts";
import { asWritten } from "./type-names.ts";
import { checkType, invalidType } from "./types.ts";

/** No vector or matrix has more operands than this. */
const MAX_LISTED = 16;

/** Says what to add or to drop, if a vector is given the wrong number of components. */
function countHint(type: string, args: readonly Expression[]): string {
  const wanted = Number(/^vec(\d)/.exec(type)?.[1]);
  const given = args.reduce(
    (sum, { type }) => sum + (type.kind === "vector" ? type.count : type.kind === "scalar" ? 1 : NaN),
    0,
  );
  if (!(given !== wanted && given > 1 && wanted > 0)) return "";
  const isLone = args.length === 1 && given > wanted;
  const remedy = isLone
    ? `take .${"xyzw".slice(0, wanted)}`
    : given > wanted
      ? `leave out ${given - wanted}`
      : `add ${wanted - given} more, such as 0`;
  return `: it needs ${wanted} components and has ${given}, so ${remedy}`;
}

function cannotConstruct(type: string, args: readonly Expression[], span: Span): SourceError {
  const listed = args.slice(0, MAX_LISTED).map((arg) => asWritten(arg.type));
  const given = listed.join(", ") + (args.length > MAX_LISTED ? ", …" : "");
  return new SourceError("no-overload", `${type} cannot be constructed from (${given})${countHint(type, args)}`, span);
}

const fromParts = (c: Checker, type: Type, parts: readonly Expression[], span: Span): Expression =>
  folded(c, node("construct", type, undefined, parts, span));

/** Each operand keeps its shape, and takes the scalar of the type being made. */
function coerceScalars(c: Checker, type: VectorType | MatrixType, args: Expression[]): void {
  for (let i = 0; i < args.length; i++) {
    if (args[i].type.bit === type.bit) continue;
    args[i] = coerce(c, args[i], withScalar(args[i].type, type.scalar), `argument ${i + 1} of ${type.name}`);
  }
}

function constructVector(c: Checker, type: VectorType, args: Expression[], span: Span): Expression {
  let components = 0;
  for (const { type: part } of args) components += part.kind === "scalar" || part.kind === "vector" ? part.count : 5;
  if (components !== type.count && components !== 1) throw cannotConstruct(type.name, args, span);
  coerceScalars(c, type, args);
  return fromParts(c, type, args, span);
}

function constructMatrix(c: Checker, type: MatrixType, args: Expression[], span: Span): Expression {
  const rows = type.element.count;
  const fromColumns =
    args.length === type.count && args.every((arg) => arg.type.kind === "vector" && arg.type.count === rows);
  if (!fromColumns && (args.length !== type.count * rows || args.some((arg) => arg.type.kind !== "scalar"))) {
    throw cannotConstruct(type.name, args, span);
  }
  coerceScalars(c, type, args);
  const column = (_: unknown, i: number) => fromParts(c, type.element, args.slice(i * rows, (i + 1) * rows), span);
  return fromParts(c, type, fromColumns ? args : Array.from({ length: type.count }, column), span);
}

/** `T(…)` for a type that is fully known: a zero value, a conversion, or a composite from its parts. */
export function construct(c: Checker, type: Type, args: Expression[], span: Span): Expression {
  if (!isConstructible(type)) throw invalidType(`${type.name} cannot be constructed`, span);
  requireShortArrays(type, span);
  if (args.length === 0) return make.zero(type, span);
  if (isNumeric(type)) {
    const [first] = args;
    if (args.length === 1 && sameShape(first.type, type)) {
      if (first.type === type) return first;
      if (scalarOf(first.type).convertsTo & type.bit) return materialize(c, first, type);
      return folded(c, node("convert", type, "guarded", [first], span));
    }
    if (type.kind === "scalar") throw cannotConstruct(type.name, args, span);
    return type.kind === "vector" ? constructVector(c, type, args, span) : constructMatrix(c, type, args, span);
  }
  if (args.length !== partCount(type)) throw wrongCount(type.name, [partCount(type)], args.length, span);
  const what = `an argument of ${type.name}`;
  const parts = args.map((arg, i) => coerce(c, arg, partType(type, i), what));
  return fromParts(c, type, parts, span);
}

/** The preferred scalar, among those allowed, that every operand converts to. */
function commonScalar(args: readonly Expression[], allowed: number): ScalarType | undefined {
  let candidates = allowed;
  for (const { type } of args) candidates &= isNumeric(type) ? type.scalar.convertsTo : 0;
  return candidates === 0 ? undefined : preferredScalar(candidates);
}

/** `vec3(…)`, `mat2x2(…)` or `array(…)`, whose type comes from the operands. */
export function constructInferred(c: Checker, { text, span }: Syntax.Expression, args: Expression[]): Expression {
  if (text.startsWith("vec")) {
    const scalar = args.length === 0 ? abstractInt : commonScalar(args, -1);
    if (scalar) return construct(c, vectorOf(scalar, Number(text[3])), args, span);
  } else if (text.startsWith("mat")) {
    const scalar = args.length > 0 && commonScalar(args, abstractFloat.convertsTo);
    if (scalar) return construct(c, matrixOf(scalar, Number(text[3]), Number(text[5])), args, span);
  } else if (text === "array" && args.length > 0) {
    const type = arrayOf(commonType(args, "the elements of an array"), args.length);
    return construct(c, requireWithinLimits(type, span), args, span);
  }
  throw cannotConstruct(`'${text}'`, args, span);
}

const hasBits = (type: Type): boolean => (type.bit & Scalars.numeric) !== 0 && type.kind !== "matrix";

/** Browsers read a negative abstract integer as an i32 here, although the specification would have it rejected. */
function asWords(c: Checker, { type, op, span }: Constant): Expression {
  const wrap = (value: Value): Value => {
    if (isComposite(value)) return value.map(wrap);
    return value < 0 && value >= -(2 ** 31) ? BigInt(value) + 2n ** 32n : value;
  };
  return materialize(c, make.constant(type, wrap(op.value), span), withScalar(type, u32));
}

export function checkBitcast(
  c: Checker,
  { template, span }: Syntax.Expression,
  args: readonly Expression[],
): Expression {
  if (template?.length !== 1) throw invalidType("'bitcast' takes one template argument, the type to give", span);
  if (args.length !== 1) throw wrongCount("bitcast", [1], args.length, span);
  const type = checkType(c, template[0]);
  const [given] = args;
  const operand =
    given.type.bit === abstractInt.bit && type.bit === u32.bit ? asWords(c, given as Constant) : concretize(c, given);
  if (!hasBits(type) || !hasBits(operand.type) || type.size !== operand.type.size) {
    const rule = "both must be numeric scalars or vectors of the same size";
    throw new SourceError("no-overload", `cannot bitcast ${operand.type.name} to ${type.name}: ${rule}`, span);
  }
  return operand.type === type ? operand : folded(c, node("bitcast", type, undefined, [operand], span));
}
