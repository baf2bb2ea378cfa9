/** Members, swizzles, indices and `.length()`. */

import {
  type Expression,
  Has,
  type IndexableType,
  i32,
  isHandle,
  isIndexable,
  make,
  type NumericType,
  type StructType,
  scalarOf,
  scalarOrVector,
  type Type,
  withScalar,
} from "@nanoshade/ir";
import { SourceError, suggestion } from "@nanoshade/pipeline";
import { type Field, typeName } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { crossHandles, dataTypeOf, type Handles, handleCount, sliceOfHandles } from "./handles.ts";
import { requireInteger } from "./known-values.ts";
import { isPlace, NOTHING, type Operand, operandOf } from "./operand.ts";
import { pushOperand } from "./order.ts";
import { innermost } from "./types.ts";

const invalid = (c: Checker, message: string): SourceError => new SourceError("type-mismatch", message, c.span);

/** The data of a part. If it has none, the whole is still evaluated for its effects. */
function dataOfPart(c: Checker, base: Operand, type: Type, part: () => Expression): Expression {
  if (!base.handles || dataTypeOf(c, type)) return part();
  c.drop(base);
  return NOTHING;
}

export function memberAt(c: Checker, base: Operand, position: number): Operand {
  const fields = c.fields.get(base.type as StructType) as readonly Field[];
  const { name, type, qualifiers } = fields[position];
  const before = base.handles && fields.slice(0, position);
  const start = before?.reduce((sum, field) => sum + handleCount(c, field.type), 0) ?? 0;
  return {
    ...base,
    type,
    node: dataOfPart(c, base, type, () =>
      c.part(base.node, before?.filter((field) => dataTypeOf(c, field.type)).length ?? position),
    ),
    handles: base.handles && sliceOfHandles(base.handles, start, handleCount(c, type)),
    readOnly: base.readOnly ?? (qualifiers.has("readonly") ? `'${name}' is readonly` : undefined),
    isWriteOnly: base.isWriteOnly || qualifiers.has("writeonly"),
  };
}

function withComponents(c: Checker, base: Operand, chosen: readonly number[]): Operand {
  const type = scalarOrVector(scalarOf(base.type), chosen.length);
  const components = chosen.map((component) => base.components?.[component] ?? component);
  if (base.type.kind === "scalar")
    return chosen.length === 1 ? base : operandOf(c.splat(c.read(base), type), base.isConstant);
  if (chosen.length === 1) return { ...base, type, node: c.part(base.node, components[0]), components: undefined };
  return isPlace(base) ? { ...base, type, components } : { ...base, type, node: c.swizzle(base.node, components) };
}

function swizzle(c: Checker, base: Operand, letters: string): Operand {
  const { count } = base.type as NumericType;
  const set = ["xyzw", "rgba", "stpq"].find((each) => each.includes(letters[0])) ?? "";
  const components = [...letters].map((letter) => set.indexOf(letter));
  if (components.includes(-1))
    throw invalid(c, `'${letters}' is no swizzle: its letters must all be from one of xyzw, rgba and stpq`);
  if (components.length > 4) throw invalid(c, "a swizzle can have at most 4 components");
  const beyond = components.findIndex((component) => component >= count);
  if (beyond >= 0) throw invalid(c, `${typeName(base.type)} has no component '${letters[beyond]}'`);
  const result = withComponents(c, base, components);
  return new Set(letters).size === letters.length
    ? result
    : { ...c.loaded(result), readOnly: `the swizzle '${letters}' repeats a component` };
}

export function checkMember(c: Checker, { text, args, span }: Syntax.Expression): Operand {
  const base = c.expression(args[0]);
  const { type } = base;
  c.span = span;
  if (type.kind === "vector" || (type.kind === "scalar" && !c.isEs)) return swizzle(c, base, text);
  const names = type.kind === "struct" ? type.members.map(({ name }) => name) : [];
  const position = names.indexOf(text);
  if (position >= 0) return memberAt(c, base, position);
  const hint = text === "length" && type.kind === "array" ? ": write .length()" : suggestion(text, names);
  throw new SourceError("unknown-member", `${typeName(type)} has no member '${text}'${hint}`, span);
}

/** What GLSL ES 3 calls an array that it indexes only by constant expressions. */
function needsConstantIndex(c: Checker, { type, node, handles }: Operand): string | undefined {
  if (!c.isEs || c.version === 100 || type.kind !== "array") return undefined;
  if (handles && isHandle(innermost(type))) return "samplers or images";
  if (node.kind !== "variable") return undefined;
  const shared = c.shared.find(({ symbol }) => symbol === node.op);
  if (shared?.storage === "out")
    return c.stage === "fragment" && !shared.name.startsWith("gl_") ? "outputs" : undefined;
  return shared?.blockName && shared.storage !== "in" ? "blocks" : undefined;
}

function handlesAt(
  c: Checker,
  handles: Handles,
  { element, count }: IndexableType,
  position: Expression,
): Handles | undefined {
  const size = handleCount(c, element);
  if (position.kind === "constant")
    return sliceOfHandles(handles, Math.min((position.op.value as number) >>> 0, count - 1) * size, size);
  const clamped = c.op("clamp", c.convert(position, i32), 0, count - 1);
  return crossHandles(c, handles, clamped, count, (resources, i) => resources.slice(i * size, (i + 1) * size));
}

export function checkIndex(c: Checker, { args, span }: Syntax.Expression): Operand {
  const operands = [c.expression(args[0])];
  pushOperand(c, operands, () => {
    const index = c.value(args[1]);
    return operands[0].handles ? { ...index, node: c.pin(index.node) } : index;
  });
  const [base, index] = operands;
  const { type, components, handles } = base;
  c.span = span;
  if (!isIndexable(type)) throw invalid(c, `${typeName(type)} cannot be indexed`);
  requireInteger(index, "an index");
  const isConstant = base.isConstant && index.isConstant;
  const known = index.node.kind === "constant" ? (index.node.op.value as number) : undefined;
  const isInBounds = known !== undefined && known >= 0 && (type.count === 0 || known < type.count);
  if (index.isConstant && known !== undefined && !isInBounds)
    throw new SourceError("invalid-constant", `index ${known} is out of bounds for ${typeName(type)}`, index.span);
  const kind = index.isConstant ? undefined : needsConstantIndex(c, base);
  if (kind)
    throw new SourceError(
      "not-constant",
      `in ${c.dialect}, an array of ${kind} can be indexed only by a constant expression`,
      index.span,
    );
  if (type.kind === "vector" && isInBounds) return { ...withComponents(c, base, [known]), isConstant };
  const position = components ? c.index(make.constant(withScalar(type, i32), components), index.node) : index.node;
  return {
    ...base,
    type: type.element,
    node: dataOfPart(c, base, type.element, () => c.index(base.node, position)),
    components: undefined,
    isConstant,
    handles: handles && handlesAt(c, handles, type, position),
  };
}

export function checkLength(c: Checker, { args, span }: Syntax.Expression): Operand {
  const { statements, result: base } = c.capture(() => c.expression(args[0]));
  const { type } = base;
  c.emitAll(statements);
  c.span = span;
  if (!isIndexable(type) || (type.kind !== "array" && c.version < 310))
    throw invalid(c, `${typeName(type)} has no method 'length'`);
  if (type.count === 0) return operandOf(c.convert(c.op("arrayLength", base.node), i32));
  c.drop(base);
  return operandOf(c.constant(i32, type.count), statements.length === 0 && !(base.node.has & Has.Effect));
}
