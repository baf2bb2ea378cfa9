import {
  abstractInt,
  type Builtin,
  binaryOperators,
  type Expression,
  Has,
  isAbstract,
  isConstructible,
  make,
  type PointerType,
  rootOf,
  Scalars,
  type Type,
  type VectorType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { applyBuiltin } from "./apply-builtin.ts";
import type { Checker } from "./checker.ts";
import { coerce } from "./conversions.ts";
import { checkExpression } from "./expressions.ts";
import {
  checkValue,
  componentPointer,
  isPartOfResult,
  isReference,
  loadFrom,
  type Selection,
  selectionOf,
} from "./references.ts";

const cannotAssign = (reason: string, { span }: Syntax.Expression): SourceError =>
  new SourceError("assignment", reason, span);

const NOT_MEMORY = "this is a value, which cannot be assigned to";

function whyNotAssignable(target: Expression): string {
  const root = rootOf(target);
  if (target.type.kind === "pointer") return "this is a pointer: write '*' before it to assign to what it points to";
  if (root.kind === "constant" && root.op.name)
    return `'${root.op.name.name}' is a 'const', which cannot be assigned to`;
  if (root.kind !== "value") return NOT_MEMORY;
  const kind = { let: "a 'let'", override: "an override" }[root.op.kind as string] ?? "a parameter";
  return `'${root.op.name}' is ${kind}, which cannot be assigned to: use a 'var'`;
}

function requireWritable(pointer: Expression, syntax: Syntax.Expression): void {
  const { access, element, space } = pointer.type as PointerType;
  if (access === "read") {
    throw cannotAssign(
      space === "storage" ? "this buffer is not declared 'read_write'" : `the ${space} space is read-only`,
      syntax,
    );
  }
  if (isConstructible(element)) return;
  throw cannotAssign(
    `${element.name} cannot be assigned${element.kind === "atomic" ? ": use atomicStore" : " as a whole"}`,
    syntax,
  );
}

/** The value to store. `current` reads the target, for the operators that need it. */
function newValue(
  c: Checker,
  { operator, value, span }: Syntax.Assignment,
  type: Type,
  current: () => Expression,
): Expression {
  if (!value && (type.kind !== "scalar" || !(type.bit & Scalars.integer))) {
    throw new SourceError("type-mismatch", `'${operator}' needs an i32 or a u32, but this is ${type.name}`, span);
  }
  let result = value ? checkValue(c, value) : make.constant(abstractInt, 1n, span);
  if (operator !== "=")
    result = applyBuiltin(c, binaryOperators.get(operator.slice(0, -1)) as Builtin, [current(), result], span);
  return coerce(c, result, type, "the assigned value");
}

/** `v.zx = e` becomes `let t = e; v.z = t.x; v.x = t.y;`. */
function assignSwizzle(c: Checker, syntax: Syntax.Assignment, type: Type, { vector, components }: Selection): void {
  const { b } = c;
  if (new Set(components).size < components.length) {
    throw new SourceError("assignment", "a swizzle that is assigned to cannot repeat a component", syntax.span);
  }
  const pointer = b.pin(vector);
  const value = newValue(c, syntax, type, () => b.swizzle(b.load(pointer), components));
  if (components.length === ((pointer.type as PointerType).element as VectorType).count) {
    // One store shows the uniformity analysis that nothing of the old value is left.
    const inverse = components.map((_, i) => components.indexOf(i));
    b.store(pointer, b.swizzle(value, inverse));
    return;
  }
  const pinned = b.pin(value);
  for (const [i, component] of components.entries()) b.store(b.part(pointer, component), b.part(pinned, i));
}

/** Tree has only plain stores: `a[i] += x` becomes `a[i] = a[i] + x`, with any call in the target made once, first. */
export function checkAssignment(c: Checker, syntax: Syntax.Assignment): void {
  const { b } = c;
  b.span = syntax.span;
  if (!syntax.target) {
    const value = checkValue(c, syntax.value as Syntax.Expression);
    if (!isAbstract(value.type)) b.evaluate(value);
    return;
  }
  let target = checkExpression(c, syntax.target);
  if (!isReference(syntax.target, target)) {
    if (isPartOfResult(syntax.target)) throw cannotAssign(NOT_MEMORY, syntax.target);
    const selection = target.kind === "swizzle" && selectionOf(target);
    if (selection) {
      c.requireFeature("swizzle_assignment", "assigning to a swizzle", syntax.span);
      requireWritable(selection.vector, syntax.target);
      assignSwizzle(c, syntax, target.type, selection);
      return;
    }
    const component = target.type.kind === "scalar" && syntax.value && componentPointer(c, target);
    if (!component) throw cannotAssign(whyNotAssignable(target), syntax.target);
    c.requireFeature("swizzle_assignment", "assigning to a swizzle", syntax.span);
    target = component;
  }
  requireWritable(target, syntax.target);
  const pointer = syntax.operator !== "=" && target.has & Has.Effect ? b.pin(target) : target;
  b.store(
    pointer,
    newValue(c, syntax, (pointer.type as PointerType).element, () => loadFrom(pointer)),
  );
}
