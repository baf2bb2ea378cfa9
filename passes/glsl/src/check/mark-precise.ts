import {
  type Expression,
  make,
  mapFunctions,
  type Node,
  nodeWith,
  Scalars,
  type Sym,
  type Tree,
  walk,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { rootSymbol } from "./order.ts";

/** Where a value goes: into a variable, a `let`, a parameter, or the result of a function. */
function flowsOf(tree: Tree): Map<Sym, Expression[]> {
  const flows = new Map<Sym, Expression[]>();
  const add = (target: Sym, value: Expression | undefined): void => {
    if (value && !flows.get(target)?.push(value)) flows.set(target, [value]);
  };
  const parameters = new Map(tree.functions.map((fn) => [fn.symbol, fn.parameters]));
  for (const fn of tree.functions) {
    walk(fn.body, (node) => {
      if (node.kind === "let" || node.kind === "var") add(node.op, node.args[0]);
      else if (node.kind === "store") add(rootSymbol(node.args[0]), node.args[1]);
      else if (node.kind === "return") add(fn.symbol, node.args[0]);
      else if (node.kind === "call") {
        parameters.get(node.op)?.forEach(({ symbol }, i) => {
          add(symbol, node.args[i]);
          if (symbol.type.kind === "pointer") add(rootSymbol(node.args[i]), make.use(symbol));
        });
      }
    });
  }
  return flows;
}

const canBeFused = (node: Node): boolean =>
  node.kind === "builtin" && node.type.bit === Scalars.f32 && ["+", "-", "*", "/", "dot", "fma"].includes(node.op.name);

/**
 * GLSL says `precise` of a variable, and a Tree says it of each operation. So this marks all the arithmetic whose result can
 * reach one of the variables or functions given.
 *
 * Before: `let t = a * b; let exact = t + c; let other = a * c;`, where `exact` is precise
 * After:  the same, with `a * b` and `t + c` marked
 */
export function markPrecise(tree: Tree, precise: Iterable<Sym>): Tree {
  const flows = flowsOf(tree);
  const reached = new Set(precise);
  const marked = new Set<Node>();
  for (const target of reached) {
    for (const value of flows.get(target) ?? []) {
      walk(value, (node) => {
        if (node.kind === "value" || node.kind === "variable" || node.kind === "call") reached.add(node.op);
        else if (canBeFused(node)) marked.add(node);
      });
    }
  }
  const withMarks = <N extends Node>(node: N): N => {
    const made = node.args.length > 0 ? withArgs(node, node.args.map(withMarks)) : node;
    return made.kind === "builtin" && marked.has(node)
      ? nodeWith(made, { op: made.op.qualified({ floatControls: { precise: true } }) })
      : made;
  };
  return mapFunctions(tree, (fn) => withBody(fn, withMarks(fn.body)));
}
