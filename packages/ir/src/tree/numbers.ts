import { partCount, partType } from "../types/composite.ts";
import type { Type } from "../types/type.ts";
import { isComposite, partOf, type Value } from "../values/value.ts";
import type { Expression } from "./node.ts";

function scalarsOf(value: Value, type: Type): number[] {
  if (!isComposite(value)) return [Number(value)];
  return Array.from({ length: partCount(type) }, (_, i) => scalarsOf(partOf(value, type, i), partType(type, i))).flat();
}

/** Every scalar of a constant, in order, or nothing for any other expression. A `bool` is 0 or 1. */
export function numbersOf(expression: Expression): number[] | undefined {
  return expression.kind === "constant" ? scalarsOf(expression.op.value, expression.type) : undefined;
}

/** The value of a constant scalar, or of a constant that has one value in every place. Otherwise nothing. */
export function numberOf(expression: Expression): number | undefined {
  const numbers = numbersOf(expression);
  return numbers?.every((each) => Object.is(each, numbers[0])) ? numbers[0] : undefined;
}
