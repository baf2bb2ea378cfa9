import {
  arrayOf,
  type Expression,
  f32,
  isConstructible,
  isHandle,
  isIndexable,
  isNumeric,
  type MatrixType,
  type NumericType,
  partCount,
  partType,
  type Type,
  voidType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { typeName } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { coerce } from "./conversions.ts";
import { joinHandles, opaqueOf } from "./handles.ts";
import { areConstant, NOTHING, nodesOf, type Operand, operandOf } from "./operand.ts";
import { inAnyOrder, pushOperand, reusable } from "./order.ts";
import { isUnsized, withinLimits } from "./types.ts";

const componentCount = (type: Type): number =>
  type.kind === "matrix" ? type.count * type.element.count : partCount(type);

const invalid = (c: Checker, message: string, span = c.span): SourceError =>
  new SourceError("no-overload", message, span);

/** Some adjacent components of a scalar or a vector. */
export function componentsOf(c: Checker, value: Expression, start: number, count: number): Expression {
  return count === partCount(value.type)
    ? value
    : c.swizzle(
        value,
        Array.from({ length: count }, (_, i) => start + i),
      );
}

/** Deals the components of the values, in order, into `count` scalars or vectors of one type. What is left over is dropped. */
function dealt(c: Checker, values: readonly Expression[], type: NumericType, count: number): Expression[] {
  const size = type.count;
  let position = 0;
  const isSplit = values.map(({ type: given }, i) => {
    const start = position % size;
    position += componentCount(given);
    const isCutShort = i === values.length - 1 && position - componentCount(given) >= size * (count - 1);
    return given.kind === "matrix" || (start + componentCount(given) > size && !isCutShort);
  });
  const sources = (isSplit.includes(true) ? inAnyOrder(c, values) : values).flatMap((value, i) => {
    const source = isSplit[i] ? reusable(c, value) : value;
    return source.type.kind === "matrix"
      ? Array.from({ length: source.type.count }, (_, column) => c.part(source, column))
      : [source];
  });
  let [next, taken] = [0, 0];
  return Array.from({ length: count }, () => {
    const parts: Expression[] = [];
    for (let missing = size; missing > 0; ) {
      const length = Math.min(missing, partCount(sources[next].type) - taken);
      parts.push(c.convert(componentsOf(c, sources[next], taken, length), type.scalar));
      missing -= length;
      taken += length;
      if (taken === partCount(sources[next].type)) [next, taken] = [next + 1, 0];
    }
    return parts.length === 1 ? parts[0] : c.construct(type, parts);
  });
}

/** A matrix that has a scalar on its diagonal, or another matrix in its corner and the identity beyond that. */
function matrixFrom(c: Checker, type: MatrixType, given: Expression): Expression {
  if (given.type === type) return given;
  const source = reusable(c, c.convert(given, f32));
  const rows = type.element.count;
  const columns = Array.from({ length: type.count }, (_, column) => {
    const copied =
      source.type.kind === "matrix" && column < source.type.count ? Math.min(rows, source.type.element.count) : 0;
    const parts = copied > 0 ? [componentsOf(c, c.part(source, column), 0, copied)] : [];
    for (let row = copied; row < rows; row++)
      parts.push(row === column && source.type === f32 ? source : c.constant(f32, Number(row === column)));
    return parts.length === 1 ? parts[0] : c.construct(type.element, parts);
  });
  return c.construct(type, columns);
}

function constructNumeric(c: Checker, type: NumericType, args: readonly Operand[]): Expression {
  const [name, needed] = [typeName(type), componentCount(type)];
  let given = 0;
  for (const { type: part, span } of args) {
    if (!isNumeric(part)) throw invalid(c, `${name} cannot be made from ${typeName(part)}`, span);
    if (given >= needed)
      throw invalid(
        c,
        `${name} already has its ${needed === 1 ? "value" : `${needed} components`} before this argument`,
        span,
      );
    if (type.kind === "matrix" && part.kind === "matrix" && args.length > 1)
      throw invalid(c, "a matrix that is made from a matrix can have no other argument", span);
    given += componentCount(part);
  }
  const values = nodesOf(args);
  if (type.kind === "matrix" && (given === 1 || values[0]?.type.kind === "matrix"))
    return matrixFrom(c, type, values[0]);
  if (given === 1) return c.splat(c.convert(values[0], type.scalar), type);
  if (given < needed)
    throw invalid(c, `${name} needs ${needed} component${needed === 1 ? "" : "s"}, but is given ${given}`);
  return type.kind === "matrix"
    ? c.construct(type, dealt(c, values, type.element, type.count))
    : dealt(c, values, type, 1)[0];
}

/** The type with the sizes that it leaves out taken from another. */
export function sizedLike(type: Type, model: Type): Type {
  if (!isUnsized(type) || type.kind !== "array" || model.kind !== "array") return type;
  return arrayOf(sizedLike(type.element, model.element), type.count || model.count);
}

/** A value from one operand for each of its members, elements, columns or components. */
function constructFromParts(c: Checker, written: Type, args: readonly Operand[]): Expression {
  const type = args.length > 0 ? withinLimits(sizedLike(written, arrayOf(args[0].type, args.length)), c.span) : written;
  const name = typeName(type);
  if (args.length === 0 || args.length !== partCount(type))
    throw invalid(c, `${name} needs ${partCount(type) || "some"} values, but is given ${args.length}`);
  if (!isConstructible(type))
    throw invalid(c, `${name} cannot be made from (${args.map((arg) => typeName(arg.type)).join(", ")})`);
  const describe = (i: number): string =>
    type.kind === "struct" ? `the member '${type.members[i].name}'` : `element ${i}`;
  return c.construct(
    type,
    args.map((arg, i) => coerce(c, arg, partType(type, i), `${describe(i)} of ${name}`)),
  );
}

/** Vulkan's `sampler2D(t, s)`. */
function combineSampler(c: Checker, type: Type, args: readonly Operand[]): Operand {
  const texture = type.name.replace("sampler", "texture").replace("Shadow", "");
  if (c.isEs || opaqueOf(type).class !== "combined") throw invalid(c, `${type.name} has no constructor`);
  if (args.length !== 2 || args[0].type.name !== texture || args[1].type.kind !== "sampler")
    throw invalid(c, `${type.name} is made from a ${texture} and a sampler`);
  const { selector, options } = joinHandles(c, args);
  const combined = options.map((parts) => [
    { name: parts[0].name, type, views: new Map(), holdsDepths: parts[0].holdsDepths, parts },
  ]);
  return { ...operandOf(NOTHING, false, type), handles: { selector, options: combined } };
}

export function construct(c: Checker, type: Type, args: readonly Operand[]): Operand {
  if (isHandle(type)) return combineSampler(c, type, args);
  if (type === voidType) throw invalid(c, "void has no constructor");
  return operandOf(
    isNumeric(type) ? constructNumeric(c, type, args) : constructFromParts(c, type, args),
    areConstant(args),
  );
}

/** An initializer, which may be a list in braces. Such a list takes its type from what it initializes. */
export function initializerValue(c: Checker, initializer: Syntax.Expression, type: Type): Operand {
  const { kind, args, span } = initializer;
  if (kind !== "list") return c.value(initializer);
  if (type.kind !== "struct" && !isIndexable(type))
    throw invalid(c, `${typeName(type)} cannot be initialized by a list`, span);
  const items: Operand[] = [];
  for (const [i, item] of args.entries()) {
    const position = type.kind === "struct" ? Math.min(i, type.members.length - 1) : 0;
    pushOperand(c, items, () => initializerValue(c, item, partType(type, position)));
  }
  c.span = span;
  return operandOf(constructFromParts(c, type, items), areConstant(items));
}
