/** How functions use their variables. */
import {
  type Expression,
  fixedPosition,
  type GraphFunction,
  Has,
  type Index,
  isAccess,
  type MemberOf,
  make,
  type Node,
  rootOf,
  type Sym,
  storedType,
} from "@nanoshade/ir";

/** `other` is any use of a pointer but to load or store through it, after which anything may happen to its memory. */
export type AccessKind = "load" | "store" | "other";

type Visitor = (variable: Sym, pointer: Expression, kind: AccessKind, block: number) => void;

function visitIndices(pointer: Expression, visit: Visitor, block: number): Expression {
  let root = pointer;
  for (; isAccess(root); root = root.args[0]) {
    for (let i = 1; i < root.args.length; i++) visitNode(root.args[i] as Expression, visit, block);
  }
  return root;
}

function visitNode(node: Node, visit: Visitor, block: number): void {
  if (!(node.has & Has.Runtime) || node.kind === "value") return;
  const isTransfer = node.kind === "load" || node.kind === "store";
  if (!isTransfer && (node.type.kind !== "pointer" || node.kind === "bitcast")) {
    for (let i = 0; i < node.args.length; i++) visitNode(node.args[i], visit, block);
    return;
  }
  const pointer = isTransfer ? node.args[0] : (node as Expression);
  const root = visitIndices(pointer, visit, block);
  if (node.kind === "store") visitNode(node.args[1], visit, block);
  if (root.kind === "variable") visit(root.op, pointer, isTransfer ? node.kind : "other", block);
  else if (root.kind === "bitcast") visitNode(root, visit, block);
}

/** Visits each use of a variable, in the order of the blocks and, within one, of evaluation. */
export function forEachAccess({ blocks }: GraphFunction, visit: Visitor): void {
  for (let block = 0; block < blocks.length; block++) {
    const { instructions, exit } = blocks[block];
    for (let i = 0; i < instructions.length; i++) visitNode(instructions[i], visit, block);
    if (exit.value) visitNode(exit.value, visit, block);
  }
}

/** The variable that a pointer points into, if it names one. */
export function variableOf(pointer: Expression): Sym | undefined {
  const root = rootOf(pointer);
  return root.kind === "variable" ? root.op : undefined;
}

/** Whether a value could be taken apart as this pointer takes its variable apart: only a vector can be indexed. */
export function isValuePath(pointer: Expression): boolean {
  for (let step = pointer; isAccess(step); step = step.args[0]) {
    if (fixedPosition(step) === undefined && storedType(step.args[0].type).kind !== "vector") return false;
  }
  return true;
}

/** The steps that lead from `start` to `pointer`, taken from another pointer or from a value. */
export function rebased(pointer: Expression, start: Expression, base: Expression, name = same): Expression {
  if (pointer === start) return base;
  const parent = name(rebased(pointer.args[0] as Expression, start, base, name));
  return make.rebased(pointer as MemberOf | Index, parent);
}

const same = (node: Expression): Expression => node;
