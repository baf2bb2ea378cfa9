import { mapShared } from "../lists.ts";
import { functionOf, type TreeFunction } from "../module.ts";
import type { Sym } from "../symbol.ts";
import { Has } from "./features.ts";
import * as make from "./make.ts";
import { type Expression, type Node, nodeWith, withArgs } from "./node.ts";

const SYMBOL_USES = Has.Local | Has.Reference;

/**
 * Puts an expression of the same type in place of each use of some symbols, and shares all that it leaves alone. A
 * variable is replaced by a pointer. The expression is evaluated at each use, so give one that `b.pin` made.
 */
export function substitute<N extends Node>(original: N, replacements: ReadonlyMap<Sym, Expression>): N {
  if (!(original.has & SYMBOL_USES)) return original;
  if (original.kind === "value" || original.kind === "variable")
    return (replacements.get(original.op) as N | undefined) ?? original;
  let args: Node[] | undefined;
  for (let i = 0; i < original.args.length; i++) {
    const arg = substitute(original.args[i], replacements);
    if (arg === original.args[i]) continue;
    args ??= original.args.slice();
    args[i] = arg;
  }
  return args ? withArgs(original, args) : original;
}

/** Copies code, with a new symbol for each that the code declares. */
export class Copier {
  private readonly replacements: ReadonlyMap<Sym, Expression> | undefined;
  private readonly symbols = new Map<Sym, Sym>();

  constructor(replacements?: ReadonlyMap<Sym, Expression>) {
    this.replacements = replacements;
  }

  /** A new symbol, which all that is copied from now on has in place of this one. */
  fresh(symbol: Sym, copy = symbol.with()): Sym {
    this.symbols.set(symbol, copy);
    return copy;
  }

  copy<N extends Node>(original: N): N {
    return this.copied(original) as N;
  }

  /** Whether there can be nothing to change at or below a node. */
  protected skips({ has, type }: Node): boolean {
    return !(has & SYMBOL_USES) && type.kind !== "void";
  }

  protected copied(original: Node): Node {
    if (this.skips(original)) return original;
    const { kind } = original;
    if (kind === "value" || kind === "variable") {
      const symbol = this.symbols.get(original.op);
      return symbol ? make.reuse(original, symbol) : (this.replacements?.get(original.op) ?? original);
    }
    if (kind === "exit") return nodeWith(original, { op: this.symbols.get(original.op) ?? original.op });
    // A label is in scope in its own block, so it comes first.
    const op = kind === "let" || kind === "var" || kind === "labelled" ? this.fresh(original.op) : undefined;
    const args = mapShared<Node>(original.args, (arg) => this.copied(arg));
    if (op) return nodeWith(original, { op, args });
    return args === original.args ? original : withArgs(original, args);
  }
}

/**
 * A copy of a statement with new symbols for all that it declares, so that both can stand in one function. Symbols that
 * are declared outside it stay, unless `replacements` has them, as for `substitute`.
 */
export function clone<N extends Node>(original: N, replacements?: ReadonlyMap<Sym, Expression>): N {
  return new Copier(replacements).copy(original);
}

/** A copy of a function under another name, with new symbols. The copy of an entry point is an entry point too. */
export function cloneFunction(fn: TreeFunction, name: string): TreeFunction {
  const copier = new Copier();
  const symbol = fn.symbol.with({ name });
  const parameters = fn.parameters.map((parameter) => ({ ...parameter, symbol: copier.fresh(parameter.symbol) }));
  const locals = fn.locals.map((local) => copier.fresh(local));
  return functionOf({ ...fn, symbol, name, parameters, locals }, copier.copy(fn.body));
}
