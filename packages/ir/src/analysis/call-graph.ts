import { check } from "../build/misuse.ts";
import type { GraphFunction } from "../graph/graph.ts";
import type { Module, TreeFunction } from "../module.ts";
import type { Sym } from "../symbol.ts";
import { Has } from "../tree/features.ts";
import type { Node } from "../tree/node.ts";
import { walk, walkWhere } from "../tree/walk.ts";
import { computedOnce } from "./computed-once.ts";

/** A function of Tree or of Graph. */
export type AnyFunction = TreeFunction | GraphFunction;

/** As `walkWhere`, over the body of a function in either language. */
export function walkFunction(fn: AnyFunction, features: number, visit: (node: Node) => void): void {
  if ("body" in fn) {
    walkWhere(fn.body, features, visit);
    return;
  }
  for (const { instructions, exit, has } of fn.blocks) {
    if (!(has & features)) continue;
    for (const instruction of instructions) walkWhere(instruction, features, visit);
    if (exit.value) walkWhere(exit.value, features, visit);
  }
}

/** As `walk`, over the body of a function in either language. */
export function walkAll(fn: AnyFunction, visit: (node: Node) => void): void {
  const roots = "body" in fn ? [fn.body] : fn.blocks.flatMap(({ instructions, exit }) => [...instructions, exit.value]);
  for (const root of roots) if (root) walk(root, visit);
}

/** The functions that one calls, once for each call. */
export const callsOf = /* @__PURE__ */ computedOnce((fn: AnyFunction): readonly Sym[] => {
  const callees: Sym[] = [];
  walkFunction(fn, Has.Call, (call) => callees.push(call.op as Sym));
  return callees;
});

/** The module's variables that a function names itself. */
export const globalsOf = /* @__PURE__ */ computedOnce((fn: AnyFunction): ReadonlySet<Sym> => {
  const globals = new Set<Sym>();
  walkFunction(fn, Has.Reference, (node) => node.kind === "variable" && globals.add(node.op));
  return globals;
});

/** Who calls whom. There is no recursion, and the module lists each function after those that it calls. */
export class CallGraph<Fn extends AnyFunction> {
  /** The functions that are used from outside: the entry points, or all of them in a module that has none. */
  readonly roots: readonly Fn[];
  private readonly bySymbol = new Map<Sym, Fn>();
  private readonly callers = new Map<Sym, Fn[]>();

  constructor(module: Module<Fn>) {
    check(Array.isArray(module?.functions), "callGraphOf needs a whole Tree or Graph");
    const { functions } = module;
    const entryPoints = functions.filter((fn) => fn.entryPoint);
    this.roots = entryPoints.length > 0 ? entryPoints : functions;
    for (const fn of functions) {
      this.bySymbol.set(fn.symbol, fn);
      this.callers.set(fn.symbol, []);
      for (const callee of callsOf(fn)) this.callers.get(callee)?.push(fn);
    }
  }

  functionOf(symbol: Sym): Fn {
    return this.bySymbol.get(symbol) as Fn;
  }

  /** Once for each call. */
  calleesOf(fn: Fn): Fn[] {
    return callsOf(fn).map((callee) => this.functionOf(callee));
  }

  /** Once for each call. */
  callersOf({ symbol }: Fn): readonly Fn[] {
    return this.callers.get(symbol) as Fn[];
  }

  /** These functions, and all that they call directly or through others. */
  reachedFrom(functions: readonly Fn[]): Set<Fn> {
    const reached = new Set(functions);
    // A set's iterator also visits what is added on the way.
    for (const fn of reached) for (const callee of callsOf(fn)) reached.add(this.functionOf(callee));
    return reached;
  }
}

/** The call graph of a Tree or of a Graph. */
export const callGraphOf = /* @__PURE__ */ computedOnce((module: Module<AnyFunction>) => new CallGraph(module)) as <
  Fn extends AnyFunction,
>(
  module: Module<Fn>,
) => CallGraph<Fn>;
