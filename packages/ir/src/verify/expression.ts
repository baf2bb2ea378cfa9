import { isBuffer } from "../buffer-view.ts";
import { resolveOverload } from "../builtins/overload.ts";
import type { FunctionHeader } from "../module.ts";
import type { Sym } from "../symbol.ts";
import { accessType, use } from "../tree/make.ts";
import { type Construct, type Expression, type Node, withArgs } from "../tree/node.ts";
import { partCount, partType } from "../types/composite.ts";
import { describeMismatch } from "../types/mismatch.ts";
import { bool, i32, isNumeric, u32, withScalar } from "../types/numeric.ts";
import {
  isAbstract,
  isConstructible,
  isHandle,
  isIndexable,
  pointerTo,
  sameType,
  storedType,
  type Type,
  valueType,
} from "../types/type.ts";
import { arithmeticOf } from "../values/arithmetic.ts";
import { isComposite, type Value } from "../values/value.ts";

/** Fails verification with this message, unless the condition holds. */
export function ensure(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

export function ensureType(actual: Type, expected: Type, what: string): void {
  if (!sameType(actual, expected)) throw new Error(describeMismatch(what, actual, [expected]));
}

/** What an expression may refer to. */
export interface Environment {
  canSee(symbol: Sym): boolean;
  readonly functions: ReadonlyMap<Sym, FunctionHeader>;
}

/** The tables that have passed, each with its type. One can hold another many times over. */
const fitting = new WeakMap<readonly Value[], Type>();

function fits(value: Value, type: Type): boolean {
  if (type.kind === "scalar") {
    if (typeof value !== "number") return false;
    return type === bool ? value === 0 || value === 1 : Object.is(arithmeticOf(type, false).round(value), value);
  }
  if (!isComposite(value) || !isConstructible(type)) return false;
  if (value.length === 0) return !isNumeric(type);
  const known = fitting.get(value);
  if (known && sameType(known, type)) return true;
  const allFit = value.length === partCount(type) && value.every((part, i) => fits(part, partType(type, i)));
  if (allFit && !isNumeric(type)) fitting.set(value, type);
  return allFit;
}

function verifyConstruct({ type, args }: Construct): void {
  ensure(type.kind !== "scalar" && isConstructible(type), `${type.name} cannot be constructed from parts`);
  if (type.kind !== "vector") {
    ensure(args.length === partCount(type), `${type.name} is constructed from ${args.length} parts`);
    for (const [i, arg] of args.entries()) ensureType(arg.type, partType(type, i), `part ${i} of ${type.name}`);
    return;
  }
  const components = args.reduce((sum, arg) => sum + partCount(arg.type), 0);
  const allFit = args.every((arg) => arg.type.bit === type.bit && arg.type.kind !== "matrix");
  ensure(allFit && (components === 1 || components === type.count), `${type.name} is constructed from the wrong parts`);
}

/** The type that the operands give a node, after checking that they suit it. */
function derivedType(node: Expression, environment: Environment): Type {
  const operand = node.args[0]?.type as Type;
  switch (node.kind) {
    case "constant":
      ensure(!isAbstract(node.type) && fits(node.op.value, node.type), `a constant is not a valid ${node.type.name}`);
      return node.type;
    case "value":
    case "variable":
      ensure(environment.canSee(node.op), `'${node.op.name}' is used where it is not in scope`);
      ensure(use(node.op).kind === node.kind, `'${node.op.name}' is a ${node.op.kind}, but is used as a ${node.kind}`);
      return node.op.type;
    case "load":
      ensure(operand.kind === "pointer", `a load is from ${operand.name}, which is not a pointer`);
      ensure(isConstructible(node.type) || isHandle(node.type), `${node.type.name} cannot be loaded`);
      return valueType(operand.element);
    case "member": {
      const base = storedType(operand);
      const exists = (base.kind === "struct" || base.kind === "vector") && node.op >= 0 && node.op < partCount(base);
      ensure(exists, `${base.name} has no member ${node.op}`);
      return accessType(operand, node.op);
    }
    case "index":
      ensure(isIndexable(storedType(operand)), `${operand.name} cannot be indexed`);
      ensure(node.args[1].type === i32 || node.args[1].type === u32, `an index has type ${node.args[1].type.name}`);
      return accessType(operand, 0);
    case "view":
      ensure(isBuffer(storedType(operand)) && node.type.kind === "pointer", `${operand.name} cannot be viewed`);
      for (const { type } of node.args.slice(1))
        ensure(type === i32 || type === u32, `a view has an offset or size of type ${type.name}`);
      return node.type;
    case "swizzle":
      ensure(operand.kind === "vector" && node.op.every((i) => i < operand.count), `a bad swizzle of ${operand.name}`);
      ensure(node.type.kind === "vector" && node.type.count === node.op.length, "a swizzle has the wrong length");
      return withScalar(node.type, operand.scalar);
    case "construct":
      verifyConstruct(node);
      return node.type;
    case "convert":
      ensure(isNumeric(operand) && isNumeric(node.type), `${operand.name} cannot be converted to ${node.type.name}`);
      return withScalar(operand, node.type.scalar);
    case "bitcast":
      if (operand.kind === "pointer") {
        const isAtomicView =
          storedType(node.type).kind === "atomic" && (operand.element === i32 || operand.element === u32);
        ensure(isAtomicView, "a pointer can be cast only from an integer to an atomic");
        return pointerTo(storedType(node.type), operand.space, operand.access);
      }
      ensure(isNumeric(operand) && operand.size === node.type.size, `${operand.name} has the wrong size to bitcast`);
      return node.type;
    case "builtin": {
      const overload = resolveOverload(node.op, node.args);
      ensure(overload, `'${node.op.name}' does not take (${node.args.map(({ type }) => type.name).join(", ")})`);
      return overload.result;
    }
    case "logical":
      for (const arg of node.args) ensureType(arg.type, bool, `an operand of ${node.op}`);
      return bool;
    case "call": {
      const callee = environment.functions.get(node.op);
      ensure(callee, `'${node.op.name}' is called, but does not come earlier in the module`);
      ensure(callee.parameters.length === node.args.length, `'${callee.name}' is given ${node.args.length} arguments`);
      for (const [i, { symbol }] of callee.parameters.entries()) {
        ensureType(node.args[i].type, symbol.type, `argument '${symbol.name}' of '${callee.name}'`);
      }
      return node.op.type;
    }
    default:
      throw new Error(`'${(node as Node).kind}' stands where an expression should`);
  }
}

export function verifyFeatures(node: Node): void {
  const { has, height } = withArgs(node, node.args);
  const isFresh = node.has === has && node.height === height;
  ensure(isFresh, `a '${node.kind}' has stale 'has' bits or height: copy nodes with withArgs, not with a spread`);
}

export function verifyExpression(node: Expression, environment: Environment): void {
  for (const arg of node.args) {
    // A temporary has no address, so only a load may take one.
    const isTemporary = arg.kind === "variable" && arg.op.kind === "temporary";
    ensure(!isTemporary || node.kind === "load", "a temporary is used other than by a whole load or store");
    verifyExpression(arg, environment);
  }
  ensureType(node.type, derivedType(node, environment), `a '${node.kind}'`);
  verifyFeatures(node);
}
