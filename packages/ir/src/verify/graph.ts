import { DominatorTree } from "../analysis/dominators.ts";
import { immediateDominators, predecessorsOf } from "../graph/dominators.ts";
import { basicBlock, type Exit, type Graph, type GraphFunction } from "../graph/graph.ts";
import type { Sym } from "../symbol.ts";
import { Has } from "../tree/features.ts";
import { bool, i32, u32 } from "../types/numeric.ts";
import { type Environment, ensure, ensureType, verifyExpression } from "./expression.ts";
import { verifyInstruction, verifyModule, verifyReturn } from "./module.ts";

const TREE_ONLY = Has.ShortCircuit | Has.Temporary | Has.VariableDeclaration;

function verifyExit(fn: GraphFunction, { kind, value, targets, selectors = [] }: Exit, environment: Environment): void {
  const wanted = { jump: 1, branch: 2, switch: selectors.length + 1, return: 0, kill: 0, terminate: 0, unreachable: 0 }[
    kind
  ];
  ensure(targets.length === wanted, `a ${kind} has ${targets.length} targets`);
  ensure(new Set(selectors).size === selectors.length, "a switch repeats a selector");
  if (kind === "return") verifyReturn(fn, value, environment);
  if (kind !== "branch" && kind !== "switch") return;
  ensure(value, `a ${kind} has no value`);
  verifyExpression(value, environment);
  if (kind === "branch") ensureType(value.type, bool, "a condition");
  else ensure(value.type === i32 || value.type === u32, `a switch is on ${value.type.name}`);
}

function verifyFunction(fn: GraphFunction, outer: Environment): void {
  const { blocks } = fn;
  ensure(blocks.length > 0, "there are no blocks");
  for (const { exit, merge, continuing } of blocks) {
    for (const target of [...exit.targets, merge, continuing]) {
      ensure(target === undefined || (target > 0 && target < blocks.length), `block ${target} cannot be a target`);
    }
  }
  const dominator = immediateDominators(blocks);
  dominator.forEach((above, block) => {
    ensure(above <= block, `block ${block} comes before block ${above}, which dominates it`);
  });
  const tree = new DominatorTree(dominator);
  const definedIn = new Map<Sym, number>();
  const seenFrom = (block: number): Environment => ({
    functions: outer.functions,
    canSee(symbol) {
      const definition = definedIn.get(symbol);
      if (definition === undefined) return outer.canSee(symbol);
      return dominator[block] < 0 || tree.dominates(definition, block);
    },
  });
  const define = (symbol: Sym, block: number): void => {
    ensure(!definedIn.has(symbol), `'${symbol.name}' is defined twice`);
    definedIn.set(symbol, block);
  };

  blocks.forEach(({ phis, instructions, exit, has }, block) => {
    ensure(has === basicBlock(blocks[block]).has, `block ${block} has stale 'has' bits: make blocks with basicBlock`);
    ensure(!(has & TREE_ONLY), `block ${block} has an operation that only Tree has`);
    const environment = seenFrom(block);
    for (const { symbol } of phis) define(symbol, block);
    for (const instruction of instructions) {
      ensure(
        ["let", "store", "evaluate", "discard"].includes(instruction.kind),
        `a block holds a '${instruction.kind}'`,
      );
      verifyInstruction(instruction, environment);
      if (instruction.kind === "let") define(instruction.op, block);
    }
    verifyExit(fn, exit, environment);
  });

  predecessorsOf(blocks).forEach((predecessors, block) => {
    for (const { symbol, incoming } of blocks[block].phis) {
      const sources = incoming.map(({ from }) => from).sort((a, b) => a - b);
      ensure(sources.join() === predecessors.join(), `phi '${symbol.name}' does not list the blocks that jump to it`);
      for (const { from, value } of incoming) {
        verifyExpression(value, seenFrom(from));
        ensureType(value.type, symbol.type, `a value of phi '${symbol.name}'`);
      }
    }
  });
}

/** Throws at the first broken invariant: a wrong type, a use that its definition does not dominate, a bad phi. */
export function verifyGraph(graph: Graph): void {
  verifyModule(graph, verifyFunction);
}
