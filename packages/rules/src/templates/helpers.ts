/** The functions that templates make, which are added to a module when something in it calls them. */
import {
  addFunction,
  callsOf,
  mapFunctions,
  nodeWith,
  rewriteBlock,
  Sym,
  sameNode,
  sameType,
  type Tree,
  type TreeFunction,
  withBody,
} from "@nanoshade/ir";

/** It carries its function, so that a call is all that a pass has to make. */
class HelperSym extends Sym {
  readonly addHelpers = addHelpers;
  readonly #fn: TreeFunction;

  constructor(fn: TreeFunction) {
    super("function", fn.name, fn.symbol.type);
    this.#fn = { ...fn, symbol: this };
  }

  get fn(): TreeFunction {
    return this.#fn;
  }
}

export const asHelper = (fn: TreeFunction): TreeFunction => new HelperSym(fn).fn;

/** The function of a symbol, if a template made it. */
export const definitionOf = (symbol: Sym): TreeFunction | undefined =>
  symbol instanceof HelperSym ? symbol.fn : undefined;

function sameFunction(a: TreeFunction, b: TreeFunction): boolean {
  if (a.symbol.name !== b.symbol.name || a.entryPoint || a.parameters.length !== b.parameters.length) return false;
  const renamed = new Map(a.parameters.map(({ symbol }, i) => [symbol, b.parameters[i].symbol]));
  return [...renamed].every(([own, other]) => sameType(own.type, other.type)) && sameNode(a.body, b.body, renamed);
}

/**
 * Adds each function from `template.function` that the module calls and lacks. Of those that are alike it adds one, and
 * none if the module has one like them. `rewrite` and `rulePass` do this themselves.
 */
export function addHelpers(tree: Tree): Tree {
  const functions = [...tree.functions];
  const chosen = new Map<Sym, Sym>(functions.map(({ symbol }) => [symbol, symbol]));

  const choose = (symbol: Sym): Sym => {
    if (symbol instanceof HelperSym && !chosen.has(symbol)) {
      const fn = withChosenCallees(symbol.fn);
      const alike = functions.find((other) => sameFunction(other, fn));
      if (!alike) functions.push(fn);
      chosen.set(symbol, (alike ?? fn).symbol);
    }
    return chosen.get(symbol) ?? symbol;
  };
  const withChosenCallees = (fn: TreeFunction): TreeFunction =>
    callsOf(fn).every((callee) => choose(callee) === callee)
      ? fn
      : withBody(fn, rewriteBlock(fn.body, { call: (call) => nodeWith(call, { op: choose(call.op) }) }));

  const calling = mapFunctions(tree, withChosenCallees);
  return functions.slice(tree.functions.length).reduce(addFunction<Tree>, calling);
}
