import { floatControlsOf } from "../pitfalls.ts";
import type { Sym } from "../symbol.ts";
import { Has } from "../tree/features.ts";
import type { Node } from "../tree/node.ts";
import { walk } from "../tree/walk.ts";
import type { PointerType } from "../types/type.ts";
import type { Program } from "./fact.ts";
import { hasNode, rootsOf } from "./has-node.ts";

const isRounding = (node: Node): boolean => floatControlsOf(node)?.rounding !== undefined;

function isUnknownToVulkan(node: Node): boolean {
  const rounding = floatControlsOf(node)?.rounding;
  return rounding === "up" || rounding === "down";
}

/**
 * The rounded conversions that SPIR-V for Vulkan cannot mark. It allows two of the four modes, and only on a result
 * that goes straight to a buffer or an output.
 */
export function strayRoundings(program: Program): Node[] {
  if (!hasNode(program, Has.ForeignBuiltin, isRounding)) return [];
  const named = new Map<Sym, Node>();
  const otherUses = new Map<Node, number>();
  const roundingAt = (node: Node): Node | undefined =>
    node.kind === "value" ? named.get(node.op) : isRounding(node) ? node : undefined;
  const count = (node: Node, change: number): void => {
    const rounding = roundingAt(node);
    if (rounding) otherUses.set(rounding, (otherUses.get(rounding) ?? 0) + change);
  };
  for (const fn of program.functions) {
    const roots = "body" in fn ? [fn.body] : rootsOf(fn);
    const merged = "body" in fn ? [] : fn.blocks.flatMap(({ phis }) => phis.flatMap(({ incoming }) => incoming));
    for (const root of [...roots, ...merged.map(({ value }) => value)]) {
      walk(root, (node) => {
        count(node, 1);
        if (node.kind === "let" && isRounding(node.args[0])) {
          named.set(node.op, node.args[0]);
          count(node.args[0], -1);
        }
        const space = node.kind === "store" ? (node.args[0].type as PointerType).space : undefined;
        if (space === "storage" || space === "output") count(node.args[1] as Node, -1);
      });
    }
  }
  return [...otherUses].filter(([node, uses]) => uses !== 0 || isUnknownToVulkan(node)).map(([node]) => node);
}
