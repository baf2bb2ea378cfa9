/** Which expressions name memory, and how they are read. */

import {
  type Expression,
  Has,
  type Index,
  isConstructible,
  isHandle,
  make,
  type PointerType,
  u32,
  vectorOf,
  voidType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";

/** Tree has only pointers. Whether WGSL sees a reference or a pointer shows in how the expression is written. */
export function isReference(syntax: Syntax.Expression, checked: Expression): boolean {
  if (checked.type.kind !== "pointer") return false;
  const { kind } = syntax;
  return kind === "name" ? checked.kind === "variable" : kind === "unary" ? syntax.text === "*" : kind !== "call";
}

export function loadFrom(pointer: Expression): Expression {
  const type = (pointer.type as PointerType).element;
  if (isConstructible(type) || isHandle(type)) return make.load(pointer);
  const remedy = type.kind === "atomic" ? ": use atomicLoad" : " as a whole";
  throw new SourceError("type-mismatch", `${type.name} cannot be read${remedy}`, pointer.span);
}

/** Only the syntax tells, since `vec4f(v)` is checked to the same load as `v`. A view of a buffer is a pointer. */
export const isPartOfResult = ({ kind, text, args }: Syntax.Expression): boolean =>
  kind === "member" || kind === "index"
    ? isPartOfResult(args[0])
    : kind === "call" && !/^buffer(Array)?View$/.test(text);

export interface Selection {
  readonly vector: Expression;
  readonly components: readonly number[];
}

/** The components of a vector in memory that a chain of swizzles reads, if that is what the expression is. */
export function selectionOf(target: Expression): Selection | undefined {
  if (target.kind === "load" && target.type.kind === "vector")
    return { vector: target.args[0], components: [0, 1, 2, 3] };
  if (target.kind !== "swizzle" && target.kind !== "member") return undefined;
  const inner = selectionOf(target.args[0]);
  if (!inner) return undefined;
  return { vector: inner.vector, components: [target.op].flat().map((i) => inner.components[i]) };
}

/** A pointer to the one component that `v.zx.y` or `v.zx[i]` picks. */
export function componentPointer(c: Checker, target: Expression): Expression | undefined {
  const selection = selectionOf(target.kind === "index" ? target.args[0] : target);
  if (!selection) return undefined;
  const { vector, components } = selection;
  if (target.kind !== "index") return c.b.part(vector, components[0]);
  return c.b.index(vector, c.b.index(make.constant(vectorOf(u32, components.length), components), target.args[1]));
}

/** `v.zx[f()]` picks a component of `v` in memory, and so reads it after the call. */
function readAfterIndex(c: Checker, syntax: Syntax.Expression, access: Index): Expression {
  const pointer = access.args[1].has & Has.Effect && !isPartOfResult(syntax) && componentPointer(c, access);
  return pointer ? make.load(pointer) : access;
}

/** Checks an expression for its value: a reference is loaded from. */
export function checkValue(c: Checker, syntax: Syntax.Expression): Expression {
  return checkedValue(c, syntax, c.checkExpression(c, syntax));
}

/** The value of an expression that has been checked. */
export function checkedValue(c: Checker, syntax: Syntax.Expression, checked: Expression): Expression {
  if (isReference(syntax, checked)) return loadFrom(checked);
  if (checked.type === voidType) throw new SourceError("not-a-value", `'${syntax.text}' returns nothing`, syntax.span);
  return checked.kind === "index" ? readAfterIndex(c, syntax, checked) : checked;
}
