import {
  FACTS,
  floatControlsOf,
  type Node,
  type PointerType,
  type Program,
  rootsOf,
  type Sym,
  walk,
} from "@nanoshade/ir";

const isRounding = FACTS["rounding-mode"].node;

function isUnknownToVulkan(node: Node): boolean {
  const rounding = floatControlsOf(node)?.rounding;
  return rounding === "up" || rounding === "down";
}

/**
 * The rounded conversions that SPIR-V for Vulkan cannot mark. It allows two of the four modes, and only on a result
 * that goes straight to a buffer or an output.
 */
export function strayRoundings(program: Program): Node[] {
  if (!FACTS["rounding-mode"].holds(program)) return [];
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
