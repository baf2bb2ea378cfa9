import {
  type Builder,
  type Expression,
  type Global,
  mapFunctions,
  moduleWith,
  type Sym,
  type Tree,
} from "@nanoshade/ir";
import { type IoVariable, interfaceFinder, isOutput, moveGlobals, withInterface } from "@nanoshade/transform";
import { madePrivate, surrounded } from "./io-variables.ts";

/** A variable that an entry point is connected to, and how it is copied to or from the private ones. */
export interface Connection {
  readonly variable: IoVariable;
  copy(b: Builder): void;
}

/**
 * Makes some inputs and outputs private. For each entry point, `connect` is given those of them that it has, and gives
 * the variables that take their place: inputs are copied on entry, and outputs wherever it returns.
 */
export function copyThroughPrivate(
  tree: Tree,
  chosen: readonly Global[],
  connect: (variables: readonly IoVariable[], pointerTo: (variable: Global, b: Builder) => Expression) => Connection[],
): Tree {
  if (chosen.length === 0) return tree;
  const moves = new Map(chosen.map((global) => [global.symbol, madePrivate(global)]));
  const pointerTo = ({ symbol }: Global, b: Builder): Expression => b.use(moves.get(symbol)?.global.symbol as Sym);
  const interfaceOf = interfaceFinder(tree);
  const added: Global[] = [];
  const connected = mapFunctions(tree, (fn) => {
    const connections = connect(
      interfaceOf(fn).filter(({ symbol }) => moves.has(symbol)),
      pointerTo,
    );
    if (!fn.entryPoint || connections.length === 0) return fn;
    const copy = (outputs: boolean) => (b: Builder) => {
      for (const each of connections) if (isOutput(each.variable) === outputs) each.copy(b);
    };
    for (const { variable } of connections) added.push(variable);
    const variables = [...(fn.entryPoint.interface ?? []), ...connections.map(({ variable }) => variable.symbol)];
    return withInterface(surrounded(fn, copy(false), copy(true)), fn.entryPoint, variables);
  });
  return moveGlobals(moduleWith(connected, { globals: [...tree.globals, ...added] }), ({ symbol }) =>
    moves.get(symbol),
  );
}
