import {
  Allowance,
  type Call,
  definePass,
  type Expression,
  FACTS,
  hasPassableParameters,
  isAccess,
  make,
  moduleWith,
  needsSpecializing,
  nodeWith,
  type Parameter,
  rewriteBlock,
  Sym,
  sizeOf,
  sizeOfFunction,
  type Tree,
  type TreeFunction,
  type Type,
  type ValueOf,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";

/** A copy of a function for pointer arguments of one shape. */
interface Variant {
  readonly symbol: Sym;
  readonly parameters: readonly Parameter[];
  /** What each original pointer parameter is in terms of the new parameters. */
  readonly pointers: ReadonlyMap<Sym, Expression>;
}

/** The parts of a pointer that only the caller knows: its indices, and its root unless that is at module scope. */
function partsToPass(pointer: Expression): Expression[] {
  if (isAccess(pointer)) return [...partsToPass(pointer.args[0]), ...pointer.args.slice(1)];
  return (pointer.op as Sym).kind === "global" ? [] : [pointer];
}

/** The same pointer, with a new parameter for each of its `partsToPass`. */
function overParameters(pointer: Expression, name: string, parameters: Parameter[]): Expression {
  const parameterFor = (part: Expression, suffix: string): Expression => {
    const symbol = new Sym("parameter", name + suffix, part.type);
    parameters.push({ symbol });
    return make.use(symbol);
  };
  if (!isAccess(pointer)) {
    return (pointer.op as Sym).kind === "global" ? pointer : parameterFor(pointer, "");
  }
  const base = overParameters(pointer.args[0], name, parameters);
  return withArgs(pointer, [base, ...pointer.args.slice(1).map((operand) => parameterFor(operand, "_index"))]);
}

class Specializer {
  private readonly originals: ReadonlyMap<Sym, TreeFunction>;
  private readonly variants = new Map<Sym, Map<string, Variant>>();
  /** Stands for a module-scope variable, a type or its name in the key of a shape. */
  private readonly numbers = new Map<object | string, number>();
  private readonly allowance: Allowance;

  constructor(tree: Tree) {
    this.originals = new Map(tree.functions.map((fn) => [fn.symbol, fn]));
    this.allowance = new Allowance(tree, "copying functions for their pointer arguments");
  }

  /** The function and its copies. Its callers must have been through here, so that all the copies are known. */
  specialize(fn: TreeFunction): TreeFunction[] {
    const call = (node: Call) => this.call(node);
    const copies = [...(this.variants.get(fn.symbol)?.values() ?? [])].map(({ symbol, parameters, pointers }) => ({
      ...fn,
      symbol,
      parameters,
      body: rewriteBlock(fn.body, { value: (use) => this.pointerFor(use, pointers), call }),
    }));
    if (!hasPassableParameters(fn)) return copies;
    return [withBody(fn, rewriteBlock(fn.body, { call })), ...copies];
  }

  private pointerFor({ op, span }: ValueOf, pointers: Variant["pointers"]): Expression | undefined {
    const pointer = pointers.get(op);
    if (pointer) this.allowance.spend(sizeOf(pointer) - 1, span);
    return pointer;
  }

  private numberOf(thing: object | string): number {
    if (!this.numbers.has(thing)) this.numbers.set(thing, this.numbers.size);
    return this.numbers.get(thing) as number;
  }

  /** Two structures may have one name. */
  private keyOf(type: Type): string {
    let innermost = type;
    while (innermost.kind === "pointer" || innermost.kind === "array") innermost = innermost.element;
    return `${this.numberOf(type.name)}:${this.numberOf(innermost)}`;
  }

  private shapeOf(pointer: Expression): string {
    if (!isAccess(pointer))
      return (pointer.op as Sym).kind === "global" ? `#${this.numberOf(pointer.op as Sym)}` : this.keyOf(pointer.type);
    const operands = pointer.args.slice(1).map(({ type }) => type.name);
    return `${this.shapeOf(pointer.args[0])}[${pointer.op ?? this.keyOf(pointer.type)} ${operands}]`;
  }

  private call(call: Call): Expression | undefined {
    const { op: callee, args, span } = call;
    if (!args.some(needsSpecializing)) return undefined;
    const variants = this.variants.get(callee) ?? new Map<string, Variant>();
    const key = args.map((arg) => (needsSpecializing(arg) ? this.shapeOf(arg) : "")).join();
    const variant = variants.get(key) ?? this.newVariant(callee, args, span);
    this.variants.set(callee, variants.set(key, variant));
    return nodeWith(call, {
      op: variant.symbol,
      args: args.flatMap((arg) => (needsSpecializing(arg) ? partsToPass(arg) : [arg])),
    });
  }

  private newVariant(callee: Sym, args: readonly Expression[], span: Span): Variant {
    const original = this.originals.get(callee) as TreeFunction;
    const parameters: Parameter[] = [];
    const pointers = new Map<Sym, Expression>();
    original.parameters.forEach((parameter, i) => {
      const { symbol } = parameter;
      if (needsSpecializing(args[i])) pointers.set(symbol, overParameters(args[i], symbol.name, parameters));
      else parameters.push(parameter);
    });
    this.allowance.spend(sizeOfFunction({ ...original, parameters }), span);
    return { symbol: callee.with(), parameters, pointers };
  }
}

/**
 * Many targets can pass a pointer only to a whole variable, and never to a buffer.
 * So a function is copied for each shape of pointer that it is given, and is passed the indices instead.
 *
 * Before: `fn f(p: ptr<storage, u32>) -> u32 { return *p; } … f(&buffer.items[i])`
 * After:  `fn f(p_index: u32) -> u32 { return buffer.items[p_index]; } … f(i)`
 */
export const specializePointerParameters = definePass({
  name: "specialize-pointer-parameters",
  summary: "Copies a function for each shape of pointer to a part or to a buffer that it is given",
  requires: ["pointer-let"],
  removes: ["pointer-argument"],
  introduces: ["index-needs-guard"],
  run(tree) {
    if (!FACTS["pointer-argument"].holds(tree)) return tree;
    const specializer = new Specializer(tree);
    const callersFirst = tree.functions.toReversed().map((fn) => specializer.specialize(fn));
    return moduleWith(tree, { functions: callersFirst.reverse().flat() });
  },
});
