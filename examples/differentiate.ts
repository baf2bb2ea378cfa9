import { definePass, type Pass, SourceError } from "nanoshade";
import type { Builder, Expression, Node, NodeOf, Statement, Sym, Tree, TreeFunction } from "nanoshade/ir";
import { addFunction, cloneFunction, f16, f32, nodeWith, rewriteBlock, storedType } from "nanoshade/ir";
import { template } from "nanoshade/rules";

type Rule = (wgsl: ReturnType<typeof template.expression>, x: readonly Expression[], dx: Expression[]) => Expression;

/** The derivative of each operation, from its operands and theirs. */
const RULES: Record<string, Rule | undefined> = {
  "+": (wgsl, _, [dx, dy]) => wgsl`${dx} + ${dy}`,
  "-": (wgsl, _, [dx, dy]) => (dy ? wgsl`${dx} - ${dy}` : wgsl`-${dx}`),
  "*": (wgsl, [x, y], [dx, dy]) => wgsl`${dx} * ${y} + ${x} * ${dy}`,
  "/": (wgsl, [x, y], [dx, dy]) => wgsl`(${dx} - ${x} / ${y} * ${dy}) / ${y}`,
  sin: (wgsl, [x], [dx]) => wgsl`cos(${x}) * ${dx}`,
  exp: (wgsl, [x], [dx]) => wgsl`exp(${x}) * ${dx}`,
};

const isFloat = ({ type }: Sym | Node): boolean => storedType(type) === f32;

function refuse({ kind, span }: Node): never {
  throw new SourceError("differentiate", `this ${kind} cannot be differentiated`, span);
}

/** A call is made once for its value and once for its tangent, so nothing may write beyond its own variables. */
const pure = (node: NodeOf<"call" | "variable">): Expression =>
  node.op.kind === "global" || node.args.some(({ type }) => type.kind === "pointer") ? refuse(node) : node;

/** A copy of a function in which each float has a tangent beside it, and which returns that of its result. */
function derivativeOf(original: TreeFunction, tangents: Map<Sym, Sym>): TreeFunction {
  const fn = cloneFunction(original, `d_${original.name}`);
  const declare = (of: Sym): Sym => tangents.set(of, of.with({ name: `d_${of.name}` })).get(of) as Sym;
  const d = (node: Expression, b: Builder): Expression => {
    const dx = (): Expression[] => node.args.filter(isFloat).map((arg) => d(arg, b));
    if (node.kind === "builtin") return RULES[node.op.name]?.(template.expression(b), node.args, dx()) ?? refuse(node);
    if (node.kind === "load") return b.load(d(node.args[0], b));
    if (node.kind === "constant" || (node.kind === "convert" && node.args[0].type !== f16)) return b.zero(f32);
    const tangent = tangents.get(node.op as Sym) ?? refuse(node);
    return node.kind === "call" ? b.call(tangent, [...node.args, ...dx()]) : b.use(tangent);
  };
  const twin = <N extends NodeOf<"let" | "var" | "store" | "return">>(node: N, b: Builder): N =>
    nodeWith(node, { args: node.args.map((arg) => d(arg, b)), op: node.op && declare(node.op) });
  // The tangent comes first, since a store changes what it is computed from.
  const both = (node: NodeOf<"let" | "var" | "store">, b: Builder): Statement[] =>
    isFloat(node.op ?? node.args[0]) ? [twin(node, b), node] : [node];
  const added = fn.parameters.flatMap(({ symbol }) => (isFloat(symbol) ? { symbol: declare(symbol) } : []));
  const body = rewriteBlock(fn.body, { let: both, var: both, store: both, return: twin, call: pure, variable: pure });
  tangents.set(original.symbol, fn.symbol);
  return { ...fn, parameters: [...fn.parameters, ...added], body };
}

/** Forward-mode differentiation: beside each `f(x, y)` that is named, `d_f(x, y, d_x, d_y)` gives its slope that way. */
export const differentiate = (...names: string[]): Pass<Tree> =>
  definePass({
    name: "differentiate",
    run(tree) {
      const tangents = new Map<Sym, Sym>();
      const chosen = tree.functions.filter(({ name, symbol }) => names.includes(name) && isFloat(symbol));
      return chosen.map((fn) => derivativeOf(fn, tangents)).reduce(addFunction, tree);
    },
  });
