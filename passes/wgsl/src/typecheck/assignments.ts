import {
  abstractInt,
  type Builtin,
  binaryOperators,
  type Expression,
  Has,
  type Index,
  isAbstract,
  isConstructible,
  make,
  type PointerType,
  rootOf,
  Scalars,
  type Syntax,
  type Type,
  u32,
  type VectorType,
  vectorOf,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { applyBuiltin } from "./calls.ts";
import type { Checker } from "./checker.ts";
import { coerce } from "./conversions.ts";
import { checkExpression, checkValue, isReference, loadFrom } from "./expressions.ts";

const cannotAssign = (reason: string, { span }: Syntax.Expression): SourceError =>
  new SourceError("assignment", reason, span);

const NOT_MEMORY = "this is a value, which cannot be assigned to";

/** Only the syntax tells, since `vec4f(v)` is checked to the same load as `v`. A view of a buffer is a pointer. */
const isPartOfResult = ({ kind, text, args }: Syntax.Expression): boolean =>
  kind === "member" || kind === "index"
    ? isPartOfResult(args[0])
    : kind === "call" && !/^buffer(Array)?View$/.test(text);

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

interface Selection {
  readonly vector: Expression;
  readonly components: readonly number[];
}

/** The components of a vector in memory that a chain of swizzles reads, if that is what the expression is. */
function selectionOf(target: Expression): Selection | undefined {
  if (target.kind === "load" && target.type.kind === "vector")
    return { vector: target.args[0], components: [0, 1, 2, 3] };
  if (target.kind !== "swizzle" && target.kind !== "member") return undefined;
  const inner = selectionOf(target.args[0]);
  if (!inner) return undefined;
  return { vector: inner.vector, components: [target.op].flat().map((i) => inner.components[i]) };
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

/** A pointer to the one component that `v.zx.y` or `v.zx[i]` picks. */
function componentPointer(c: Checker, target: Expression): Expression | undefined {
  const selection = selectionOf(target.kind === "index" ? target.args[0] : target);
  if (!selection) return undefined;
  const { vector, components } = selection;
  if (target.kind !== "index") return c.b.part(vector, components[0]);
  return c.b.index(vector, c.b.index(make.constant(vectorOf(u32, components.length), components), target.args[1]));
}

/** `v.zx[f()]` picks a component of `v` in memory, and so reads it after the call. */
export function readAfterIndex(c: Checker, syntax: Syntax.Expression, access: Index): Expression {
  const pointer = access.args[1].has & Has.Effect && !isPartOfResult(syntax) && componentPointer(c, access);
  return pointer ? make.load(pointer) : access;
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
