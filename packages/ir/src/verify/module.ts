import type { Instruction } from "../graph/graph.ts";
import type { FunctionHeader, Module } from "../module.ts";
import type { Sym } from "../symbol.ts";
import { Has } from "../tree/features.ts";
import type { Expression } from "../tree/node.ts";
import { isConstructible, storedType, valueType, voidType } from "../types/type.ts";
import { type Environment, ensure, ensureType, verifyExpression } from "./expression.ts";

/** Checks a statement that Tree and Graph both have. */
export function verifyInstruction(node: Instruction, environment: Environment): void {
  for (const arg of node.args) verifyExpression(arg, environment);
  if (node.kind === "let") {
    ensure(node.op.kind === "let", `'${node.op.name}' is a ${node.op.kind}, but is declared by a let`);
    ensureType(node.args[0].type, node.op.type, `the value of '${node.op.name}'`);
  } else if (node.kind === "store") {
    const [{ type: pointer }, { type: value }] = node.args;
    ensure(pointer.kind === "pointer" && pointer.access !== "read", `a store is through ${pointer.name}`);
    ensure(isConstructible(value), `${value.name} cannot be stored`);
    ensureType(value, valueType(pointer.element), "a stored value");
  }
}

export function verifyReturn(fn: FunctionHeader, value: Expression | undefined, environment: Environment): void {
  if (value) verifyExpression(value, environment);
  ensureType(value?.type ?? voidType, fn.symbol.type, "a returned value");
}

/** Checks what lies outside function bodies, and hands each function to `verifyBody` with what it can see. */
export function verifyModule<Fn extends FunctionHeader>(
  module: Module<Fn>,
  verifyBody: (fn: Fn, outer: Environment) => void,
): void {
  const visible = new Set<Sym>();
  const functions = new Map<Sym, Fn>();
  const environment: Environment = { canSee: (symbol) => visible.has(symbol), functions };
  const verifyEarly = (value: Expression | undefined, what: string): void => {
    if (!value) return;
    verifyExpression(value, environment);
    ensure(!(value.has & Has.Runtime), `${what} is not made of constants and overrides alone`);
  };
  for (const { symbol, name, initializer } of [...module.overrides, ...module.globals]) {
    ensure(!visible.has(symbol), `'${name}' is declared twice`);
    const type = storedType(symbol.type);
    verifyEarly(initializer, `the initializer of '${name}'`);
    if (initializer) ensureType(initializer.type, type, `the initializer of '${name}'`);
    if (type.kind === "array" && type.sizedBy) ensure(visible.has(type.sizedBy), `the size of '${name}' is undeclared`);
    visible.add(symbol);
  }
  for (const fn of module.functions) {
    ensure(!functions.has(fn.symbol), `'${fn.name}' is declared twice`);
    try {
      for (const size of fn.entryPoint?.workgroupSize ?? []) verifyEarly(size, "the workgroup size");
      const own = new Set([...fn.parameters.map(({ symbol }) => symbol), ...fn.locals]);
      verifyBody(fn, { canSee: (symbol) => own.has(symbol) || visible.has(symbol), functions });
    } catch (error) {
      throw new Error(`in '${fn.name}', ${(error as Error).message}`, { cause: error });
    }
    functions.set(fn.symbol, fn);
  }
}
