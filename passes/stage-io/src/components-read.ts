import { Has, type Node, type Sym, type TreeFunction } from "@nanoshade/ir";

const ALL = 0b1111;

/** The variable that a node is, or is the whole value of, if that holds a vector. */
function vectorVariable(node: Node): Sym | undefined {
  const pointer = node.kind === "load" ? node.args[0] : node;
  const isVector = pointer.type.kind === "pointer" && pointer.type.element.kind === "vector";
  return pointer.kind === "variable" && isVector ? pointer.op : undefined;
}

/** For each input and output that some functions use, a bit for each component that they may use. */
export function componentsRead(functions: readonly TreeFunction[]): Map<Sym, number> {
  const read = new Map<Sym, number>();
  const note = (variable: Sym, bits: number): void => void read.set(variable, (read.get(variable) ?? 0) | bits);
  const visit = (node: Node): void => {
    if (!(node.has & Has.StageIo)) return;
    const vector = node.args.length === 1 ? vectorVariable(node.args[0]) : undefined;
    if (node.kind === "variable") note(node.op, ALL);
    else if (vector && node.kind === "member") note(vector, 1 << node.op);
    else if (vector && node.kind === "swizzle") for (const component of node.op) note(vector, 1 << component);
    else for (const arg of node.args) visit(arg);
  };
  for (const { body } of functions) visit(body);
  return read;
}
