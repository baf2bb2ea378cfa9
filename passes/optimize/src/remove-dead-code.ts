import {
  Effect,
  type Effects,
  effectsOf,
  forEachOperand,
  type GraphFunction,
  Has,
  type Instruction,
  make,
  type Node,
  type Sym,
  withBlocks,
  withContents,
} from "@nanoshade/ir";
import { variableOf } from "./support/accesses.ts";
import { anchoredBy } from "./support/anchors.ts";
import { functionPass } from "./support/function-pass.ts";

const OBSERVABLE = Effect.Writes | Effect.Discards | Effect.Loops;

function removeDead(fn: GraphFunction, effects: () => Effects): GraphFunction {
  const matters = (node: Node): boolean =>
    (node.has & Has.Effect) !== 0 && (!(node.has & Has.Call) || (effects().of(node) & OBSERVABLE) !== 0);

  /** The value or the variable for whose sake alone an instruction is there. `null` if it is needed for nothing. */
  const purposeOf = (node: Instruction): Sym | null | undefined => {
    if (node.kind === "store") {
      const variable = variableOf(node.args[0]);
      return variable?.kind === "var" && !node.args.some(matters) ? variable : undefined;
    }
    if (matters(node) || anchoredBy(node)) return undefined;
    return node.kind === "let" ? node.op : null;
  };

  // What each symbol needs if it is needed itself. It is taken out of here once it is known to be.
  const unneeded = new Map<Sym, Node[]>(fn.locals.map((local) => [local, []]));
  const pending: Node[] = [];
  let hasIdle = false;
  for (const { phis, instructions, exit } of fn.blocks) {
    for (const { symbol, incoming } of phis) {
      unneeded.set(
        symbol,
        incoming.map(({ value }) => value),
      );
    }
    for (const instruction of instructions) {
      const purpose = purposeOf(instruction);
      if (purpose === undefined) pending.push(instruction);
      if (instruction.kind === "let") unneeded.set(instruction.op, purpose ? [instruction] : []);
      else if (purpose) unneeded.get(purpose)?.push(instruction);
      else hasIdle ||= purpose === null;
    }
    if (exit.value) pending.push(exit.value);
  }
  const need = (symbol: Sym): void => {
    const nodes = unneeded.get(symbol);
    if (!nodes) return;
    unneeded.delete(symbol);
    for (const each of nodes) pending.push(each);
  };
  for (let node = pending.pop(); node; node = pending.pop()) forEachOperand(node, need);
  if (unneeded.size === 0 && !hasIdle) return fn;

  const blocks = fn.blocks.map((block) => {
    const instructions: Instruction[] = [];
    for (const node of block.instructions) {
      const purpose = purposeOf(node);
      if (purpose === null || (purpose && unneeded.has(purpose))) continue;
      const isIgnored = node.kind === "let" && unneeded.has(node.op);
      instructions.push(isIgnored ? make.statement("evaluate", undefined, node.args, node.span) : node);
    }
    const phis = block.phis.filter(({ symbol }) => !unneeded.has(symbol));
    return withContents(block, instructions, block.exit, phis);
  });
  return withBlocks(
    fn,
    blocks,
    fn.locals.filter((local) => !unneeded.has(local)),
  );
}

/**
 * Removes the values that nothing needs, the variables that nothing reads, and calls that do nothing else. It starts
 * from what has an effect, so values that only need each other go too. `_ = &binding` stays: see `anchor-bindings`.
 *
 * Before: `let a = x * 2 / let b = a + 1 / unread = b / return x`
 * After:  `return x`
 */
export const removeDeadCode = functionPass(
  "remove-dead-code",
  "Removes values, variables and calls that nothing needs",
  (fn, graph) => removeDead(fn, () => effectsOf(graph)),
);
