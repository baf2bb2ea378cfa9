/** A meaning may branch and loop, which an instruction cannot. So in a Graph each use becomes a call. */
import { hoistLocals } from "@nanoshade/hoist-locals";
import {
  type BuiltinCall,
  type Expression,
  expandConstructs,
  functionOf,
  type Graph,
  type GraphFunction,
  Has,
  make,
  mapShared,
  type Node,
  type NodeTest,
  node,
  Sym,
  type Tree,
  type TreeFunction,
  voidType,
  withArgs,
  withBlocks,
  withContents,
  withValue,
} from "@nanoshade/ir";
import { linearize } from "@nanoshade/linearize";
import { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
import { pipeline } from "@nanoshade/pipeline";
import { inlinePointerLets } from "@nanoshade/pointers";
import { eliminateLabels } from "@nanoshade/structurize";

/** A meaning may ask whether an operand is a constant, and a global needs no passing. */
const isPassed = ({ kind, op }: Expression): boolean =>
  kind !== "constant" && !(kind === "variable" && op.kind === "global");

function functionFor(use: BuiltinCall): TreeFunction {
  const { op, type, span } = use;
  const symbols = use.args.map((arg) => (isPassed(arg) ? new Sym("parameter", "operand", arg.type) : undefined));
  const inner = withArgs(
    use,
    symbols.map((symbol, i) => (symbol ? make.use(symbol) : use.args[i])),
  );
  const parameters = symbols.flatMap((symbol) => (symbol ? [{ symbol }] : []));
  const header = { symbol: new Sym("function", op.name, type, span), name: op.name, parameters, locals: [] };
  return functionOf(
    header,
    make.block([make.statement(type === voidType ? "evaluate" : "return", undefined, [inner], span)]),
  );
}

export function expandInGraph(graph: Graph, construct: NodeTest): Graph {
  const added: TreeFunction[] = [];
  const replaced = <N extends Node>(original: N): N => {
    if (!(original.has & Has.Extension)) return original;
    const copy: Node = withArgs(original, mapShared<Node>(original.args, replaced));
    if (copy.kind !== "builtin" || !construct.node(copy)) return copy as N;
    added.push(functionFor(copy));
    return node("call", copy.type, added[added.length - 1].symbol, copy.args.filter(isPassed), copy.span) as N;
  };
  const calling = (fn: GraphFunction): GraphFunction =>
    withBlocks(
      fn,
      fn.blocks.map((block) => {
        const { instructions, exit } = block;
        return withContents(block, instructions.map(replaced), withValue(exit, exit.value && replaced(exit.value)));
      }),
    );
  const functions = graph.functions.map(calling);
  const tree: Tree = expandConstructs({ ...graph, language: "tree", functions: added });
  const { output } = pipeline(inlinePointerLets, lowerShortCircuit, eliminateLabels, hoistLocals, linearize).run(tree);
  return { ...output, functions: [...output.functions, ...functions] };
}
