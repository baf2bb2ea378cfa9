/** `=`, the compound assignments, `++` and `--`. A Tree has them only as statements. */

import { type Expression, Has, scalarOf, storedType, type VectorType } from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { typeName } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { deliver } from "./conditionals.ts";
import { componentsOf } from "./constructors.ts";
import { coerce, requireWhole } from "./conversions.ts";
import { isPlace, NOTHING, type Operand, operandOf } from "./operand.ts";
import { binaryOperation, isArithmetic } from "./operators.ts";
import { disturbs, emitAfter, isOwnMemory, rootSymbol } from "./order.ts";

export function requireWritable(c: Checker, target: Operand): void {
  if (target.readOnly || !isPlace(target))
    throw new SourceError(
      "assignment",
      `this cannot be written: ${target.readOnly ?? "it is not a variable"}`,
      target.span,
    );
  const root = rootSymbol(target.node);
  if (root.kind === "global" && !c.isAtGlobalScope && !c.firstWriters.has(root)) c.firstWriters.set(root, c.current);
}

/** Stores to a place. Through a swizzle, its pointer must have no effects, and the value must not write what it reads. */
export function write(c: Checker, { node: pointer, components }: Operand, value: Expression): void {
  if (!components) {
    c.store(pointer, value);
    return;
  }
  const type = storedType(pointer.type) as VectorType;
  const [start, end] = [components[0], components[0] + components.length];
  if (isOwnMemory(pointer) && components.every((component, i) => component === start + i)) {
    const kept = (from: number, to: number): Expression[] =>
      from < to ? [componentsOf(c, c.load(pointer), from, to - from)] : [];
    c.store(
      pointer,
      value.type === type ? value : c.construct(type, [...kept(0, start), value, ...kept(end, type.count)]),
    );
    return;
  }
  // Other invocations may be writing the rest of the vector.
  const [vector, parts] = c.pinAll([pointer, value]);
  for (const [i, component] of components.entries()) c.store(c.part(vector, component), c.part(parts, i));
}

/** Whether a place is the same one whenever it is evaluated, and only this invocation can change it. */
const isFixedPlace = ({ node }: Operand): boolean => isOwnMemory(node) && !(node.has & (Has.Read | Has.Effect));

/** Stores a value, and gives it again if it is used. */
function finish(c: Checker, target: Operand, value: Expression, isUsed: boolean): Operand {
  if (!isUsed || isFixedPlace(target)) {
    write(c, target, value);
    return operandOf(isUsed ? c.read(target) : NOTHING);
  }
  const [pointer, result] = c.pinAll([target.node, value]);
  write(c, { ...target, node: pointer }, result);
  return operandOf(result);
}

export function checkAssignment(c: Checker, { text, args, span }: Syntax.Expression, isUsed: boolean): Operand {
  const places = [c.expression(args[0])];
  const { type } = places[0];
  requireWritable(c, places[0]);
  requireWhole(c, places[0], "assigned");
  let { statements, result: source } = c.capture(() => c.value(args[1]));
  c.span = span;
  if (text === "=" && !isUsed && !places[0].components && isFixedPlace(places[0])) {
    deliver(c, statements, coerce(c, source, type, "the assigned value"), (value) => c.store(places[0].node, value));
    return operandOf(NOTHING);
  }
  emitAfter(c, places, statements);
  let [target] = places;
  // The target is read after the right side has been evaluated, as it is in glslang and in browsers.
  const readsTarget = text !== "=" || target.components;
  if (readsTarget && (target.node.has & Has.Effect || disturbs(c, [source.node], c.load(target.node)))) {
    target = { ...target, node: c.pin(target.node) };
    if (source.node.has & Has.Effect) source = { ...source, node: c.let(source.node) };
  }
  if (text === "=") return finish(c, target, coerce(c, source, type, "the assigned value"), isUsed);
  const result = binaryOperation(c, text.slice(0, -1), c.loaded(target), source);
  if (result.type !== type)
    throw new SourceError(
      "type-mismatch",
      `'${text}' gives ${typeName(result.type)} here, which cannot be stored in ${typeName(type)}`,
      span,
    );
  return finish(c, target, result, isUsed);
}

export function checkIncrement(c: Checker, { kind, text, args, span }: Syntax.Expression, isUsed: boolean): Operand {
  const place = c.expression(args[0]);
  requireWritable(c, place);
  c.span = span;
  if (!isArithmetic(place.type))
    throw new SourceError("no-overload", `'${text}' does not take ${typeName(place.type)}`, span);
  const target = place.node.has & Has.Effect ? { ...place, node: c.pin(place.node) } : place;
  const old = isUsed && kind === "postfix" ? operandOf(c.let(c.read(target), "previous")) : undefined;
  const one = operandOf(c.constant(scalarOf(place.type), 1));
  const before = old && !isOwnMemory(target.node) ? old : c.loaded(target);
  const result = finish(c, target, binaryOperation(c, text[0], before, one), isUsed && !old);
  return old ?? result;
}
