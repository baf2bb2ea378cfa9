/** Tells what a pass did to a Tree or a Graph, without running either. */
import { type Graph, type GraphFunction, type Node, type Tree, type TreeFunction, walk } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";

export type AnyModule = Tree | Graph;
export type AnyFunction = TreeFunction | GraphFunction;

export interface Change {
  /** What went and what came, leaving out names and numbers. Two programs that change in one way have one signature. */
  readonly signature: string;
  /** The shape of each place that changed, as far as those can be told. */
  readonly sites: readonly string[];
  /** In a whole program, the spans of the statements that changed or moved, and of those just before them. */
  readonly touched?: ReadonlySet<Span>;
}

export const isModule = (program: unknown): program is AnyModule =>
  ["tree", "graph"].includes((program as Partial<AnyModule>).language ?? "");

function nodesOf(fn: AnyFunction | undefined): Node[] {
  const nodes: Node[] = [];
  const roots: readonly Node[] =
    !fn || "body" in fn
      ? (fn?.body.args ?? [])
      : fn.blocks.flatMap(({ instructions, exit }): Node[] => [...instructions, ...(exit.value ? [exit.value] : [])]);
  for (const root of roots) walk(root, (node) => nodes.push(node));
  return nodes;
}

const labelOf = (node: Node): string =>
  `${node.kind === "builtin" ? node.op.name : node.kind === "logical" ? node.op : node.kind}:${node.type.name}`;

function shapeOf(node: Node, depth: number): string {
  if (node.kind === "constant") return `${node.op.value}`;
  const operands: readonly Node[] = depth > 0 ? node.args : [];
  return `${labelOf(node)}(${operands.map((operand) => shapeOf(operand, depth - 1))})`;
}

/** Nothing if the function is as it was. */
export function changeTo(before: AnyFunction, after: AnyFunction | undefined): Change | undefined {
  if (before === after) return undefined;
  const [old, current] = [nodesOf(before), nodesOf(after)];
  const balance = new Map<string, number>();
  for (const [nodes, step] of [
    [old, -1],
    [current, 1],
  ] as const) {
    for (const label of nodes.map(labelOf)) balance.set(label, (balance.get(label) ?? 0) + step);
  }
  const differences = [...balance]
    .filter(([, count]) => count !== 0)
    .map(([label, count]) => (count > 0 ? "+" : "-") + label);
  const kept = new Set(current);
  // The holders of a site are rebuilt too, so only the innermost count.
  const isGone = (node: Node): boolean => !kept.has(node) && node.args.length > 0;
  const sites = old.filter((node) => isGone(node) && !node.args.some(isGone)).map((node) => shapeOf(node, 2));
  const signature = differences.sort().join(" ");
  return { signature, sites: sites.length > 0 ? sites : [signature] };
}

/** Each statement, and the one after it. */
function successorsIn(fn: AnyFunction | undefined): Map<Node, Node | undefined> {
  const statements = nodesOf(fn).filter(({ kind, type }) => type.kind === "void" && kind !== "block");
  return new Map(statements.map((statement, i) => [statement, statements[i + 1]]));
}

function touchedIn(before: AnyFunction, after: AnyFunction | undefined): Span[] {
  if (before === after) return [];
  const now = successorsIn(after);
  const touched = [...successorsIn(before)].filter(([each, next]) => !now.has(each) || now.get(each) !== next);
  return touched.flatMap(([{ span, args }]) => [
    span,
    ...args.flatMap((arg) => (arg.kind === "block" ? [] : arg.span)),
  ]);
}

export function functionsByName({ functions }: AnyModule): Map<string, AnyFunction> {
  return new Map(functions.map((fn) => [fn.symbol.name, fn]));
}

export function changeToModule(before: AnyModule, after: AnyModule): Change | undefined {
  if (before === after) return undefined;
  const others = functionsByName(after);
  const changes = before.functions.flatMap((fn) => changeTo(fn, others.get(fn.symbol.name)) ?? []);
  const kept = new Set([...after.globals, ...after.overrides]);
  const declarations = [...before.globals, ...before.overrides]
    .filter((each) => !kept.has(each))
    .map(({ symbol }) => `${symbol.kind}:${symbol.type.name}`);
  const sites = [...changes.flatMap((change) => change.sites), ...declarations];
  const parts = new Set([...changes.map(({ signature }) => signature), ...declarations]);
  const touched = new Set(before.functions.flatMap((fn) => touchedIn(fn, others.get(fn.symbol.name))));
  return { signature: [...parts].sort().join("; "), sites, touched };
}
