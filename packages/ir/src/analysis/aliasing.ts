import { check, checkExpression } from "../build/misuse.ts";
import type { Global, Module } from "../module.ts";
import type { Sym } from "../symbol.ts";
import { sameNode } from "../tree/equality.ts";
import { ORDERED } from "../tree/features.ts";
import * as make from "../tree/make.ts";
import type { Expression, Index, Node } from "../tree/node.ts";
import { rootOf } from "../tree/walk.ts";
import { partCount } from "../types/composite.ts";
import { type PointerType, sameType, storedType } from "../types/type.ts";
import { type AnyFunction, callGraphOf, walkAll } from "./call-graph.ts";
import { computedOnce } from "./computed-once.ts";
import { type Alias, comparePaths, pathOf } from "./pointer-paths.ts";

/** Pointers that are passed down more calls than this are taken to point anywhere. */
const MAX_CALLS = 64;

/** A pointer, as steps from a variable, a parameter or a phi. */
interface Address {
  readonly root: Sym;
  readonly path: readonly Expression[];
}

const typeOf = ({ type }: Sym): PointerType => type as PointerType;

const isBound = (symbol: Sym): boolean => ["storage", "uniform", "handle"].includes(typeOf(symbol).space);

function isWritable(symbol: Sym): boolean {
  const { access, element } = typeOf(symbol);
  return (element.kind === "texture" ? element.access : access) !== "read";
}

/** Which pointers of a module may be to the same memory. */
export class Aliasing {
  private readonly lets = new Map<Sym, Expression>();
  private readonly globals: ReadonlyMap<Sym, Global>;
  /** For each pointer parameter of a function that is only called from within the module, what each call passes. */
  private readonly passed = new Map<Sym, Expression[]>();
  private readonly byRoots = new Map<Sym, Map<Sym, Alias>>();

  constructor(module: Module<AnyFunction>) {
    check(Array.isArray(module?.functions), "aliasingOf needs a whole Tree or Graph");
    const calls = callGraphOf(module);
    const roots = new Set(calls.roots);
    this.globals = new Map(module.globals.map((global) => [global.symbol, global]));
    const visit = (node: Node): void => {
      if (node.kind === "let") this.lets.set(node.op, node.args[0]);
      if (node.kind !== "call" || roots.has(calls.functionOf(node.op))) return;
      for (const [i, { symbol }] of calls.functionOf(node.op).parameters.entries()) {
        const arg = node.args[i];
        if (arg.type.kind === "pointer" && !this.passed.get(symbol)?.push(arg)) this.passed.set(symbol, [arg]);
      }
    };
    for (const fn of module.functions) walkAll(fn, visit);
  }

  /**
   * Compares two pointers of one function, as they are while the `let`s and the parameters that they name keep their
   * values. An index that reads memory may differ each time that it is evaluated.
   */
  between(first: Expression, second: Expression): Alias {
    for (const pointer of [first, second]) {
      checkExpression(pointer, "what 'between' is asked about");
      const hint = pointer.kind === "load" ? ": that of a load is its first operand" : "";
      check(pointer.type.kind === "pointer", `'between' needs pointers, but was given ${pointer.type.name}${hint}`);
    }
    return this.compare(first, second, 0);
  }

  private compare(first: Expression, second: Expression, depth: number): Alias {
    // What one `let` holds is one pointer, whatever its indices read.
    const isOneRoot = rootOf(first).op === rootOf(second).op && rootOf(first).kind !== "bitcast";
    const [a, b] = [first, second].map((each) =>
      isOneRoot ? { root: rootOf(each).op as Sym, path: pathOf(each) } : this.addressOf(each),
    );
    const roots = a.root === b.root ? "must" : this.compareRoots(a.root, b.root, depth);
    return roots === "must" ? comparePaths(a.path, b.path, (x, y) => this.compareSteps(x, y)) : roots;
  }

  private addressOf(pointer: Expression): Address {
    const paths: Expression[][] = [];
    for (let rest = pointer; ; ) {
      paths.push(pathOf(rest));
      const root = rootOf(rest);
      const before = root.kind === "bitcast" ? root.args[0] : this.lets.get(root.op as Sym);
      if (!before) return { root: root.op as Sym, path: paths.reverse().flat() };
      rest = before;
    }
  }

  private compareRoots(a: Sym, b: Sym, depth: number): Alias {
    if (typeOf(a).space !== typeOf(b).space && !(isBound(a) && isBound(b))) return "no";
    if (a.kind === "let" || b.kind === "let") return "may";
    if (a.kind !== "parameter" && b.kind !== "parameter") return this.compareVariables(a, b);
    // A caller cannot have passed a variable of the call itself.
    if ([a, b].some(({ kind }) => kind === "var" || kind === "temporary")) return "no";
    const known = this.byRoots.get(a) ?? new Map<Sym, Alias>();
    this.byRoots.set(a, known);
    if (!known.has(b)) known.set(b, depth < MAX_CALLS ? this.compareArguments(a, b, depth + 1) : "may");
    return known.get(b) as Alias;
  }

  private compareArguments(a: Sym, b: Sym, depth: number): Alias {
    const [first, second] = [a, b].map((root) => (root.kind === "global" ? make.use(root) : this.passed.get(root)));
    if (!first || !second) return "may";
    const at = (given: Expression | Expression[], call: number): Expression =>
      Array.isArray(given) ? given[call] : given;
    const calls = (Array.isArray(first) ? first : second) as Expression[];
    const answers = new Set(calls.map((_, call) => this.compare(at(first, call), at(second, call), depth)));
    return answers.size === 1 ? [...answers][0] : "may";
  }

  /** WebGPU and Vulkan let memory be bound twice only to be read, unless SPIR-V says that it is aliased. */
  private compareVariables(a: Sym, b: Sym): Alias {
    const [first, second] = [this.globals.get(a), this.globals.get(b)];
    if (!first || !second) return "no";
    if (a.sharing?.aliased === "marked" && b.sharing?.aliased === "marked") return "may";
    if (!isBound(a)) return "no";
    const sharesSlot = first.group === second.group && first.binding === second.binding;
    return sharesSlot || !(isWritable(a) || isWritable(b)) ? "may" : "no";
  }

  private compareSteps(a: Expression, b: Expression): Alias {
    if (a.kind !== b.kind || a.args.length !== b.args.length) return "may";
    const [x, y] = [a, b].map(({ args }) => args.slice(1) as Expression[]);
    if (a.kind === "view")
      return sameType(a.type, b.type) && x.every((each, i) => this.isSame(each, y[i])) ? "must" : "may";
    const [first, second] = [this.offsetOf(x[0]), this.offsetOf(y[0])];
    if (first.base && second.base ? !this.isSame(first.base, second.base) : first.base !== second.base) return "may";
    if ((first.offset | 0) === (second.offset | 0)) return "must";
    // Two indices that are out of bounds may be clamped to one element.
    const isWithin = (step: Expression, { base, offset }: typeof first): boolean =>
      step.op === "unguarded" || (!base && offset >= 0 && offset < partCount(storedType((step as Index).args[0].type)));
    return isWithin(a, first) && isWithin(b, second) ? "no" : "may";
  }

  /** An integer as a constant, added to a `base` if it has one. */
  private offsetOf(index: Expression): { base: Expression | undefined; offset: number } {
    let offset = 0;
    for (let base = this.defined(index); ; base = this.defined(base.args[0] as Expression)) {
      if (base.kind === "constant") return { base: undefined, offset: offset + (base.op.value as number) };
      const name = base.kind === "builtin" && base.args.length === 2 ? base.op.name : "";
      const amount = name === "+" || name === "-" ? this.defined(base.args[1] as Expression) : undefined;
      if (amount?.kind !== "constant") return { base, offset };
      offset += (name === "+" ? 1 : -1) * (amount.op.value as number);
    }
  }

  /** Sees through the names of values that would be the same if they were computed again. */
  private defined(value: Expression): Expression {
    let defined = value;
    for (;;) {
      const next = defined.kind === "value" ? this.lets.get(defined.op) : undefined;
      if (!next || next.has & ORDERED) return defined;
      defined = next;
    }
  }

  private isSame(a: Expression, b: Expression): boolean {
    return !(a.has & ORDERED) && sameNode(a, b);
  }
}

/** Whether pointers may be to the same memory, in a Tree or a Graph. */
export const aliasingOf = /* @__PURE__ */ computedOnce((module: Module<AnyFunction>) => new Aliasing(module));
