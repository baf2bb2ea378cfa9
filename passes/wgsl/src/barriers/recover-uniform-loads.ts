import {
  type Block,
  Builder,
  definePass,
  EXTENSION_FACTS,
  type Expression,
  Has,
  mapFunctions,
  mapShared,
  type Node,
  type Statement,
  storedType,
  withArgs,
  withBody,
} from "@nanoshade/ir";

const isBarrier = (statement: Statement | undefined): boolean =>
  statement?.kind === "evaluate" &&
  statement.args[0].kind === "builtin" &&
  statement.args[0].op.name === "workgroupBarrier";

export function isFixedPath(pointer: Expression): boolean {
  if (pointer.kind === "index") return !(pointer.args[1].has & Has.Runtime) && isFixedPath(pointer.args[0]);
  return pointer.kind === "member" ? isFixedPath(pointer.args[0]) : pointer.kind === "variable";
}

/** A component of a vector has no address in WGSL. */
export const isComponent = ({ kind, args }: Expression): boolean =>
  (kind === "member" || kind === "index") && storedType(args[0].type).kind === "vector";

/** The index of a component is evaluated after its vector has been loaded, so it must have no effect. */
export function uniformLoad(b: Builder, pointer: Expression): Expression {
  if (!isComponent(pointer)) return b.op("workgroupUniformLoad", pointer);
  const vector = b.op("workgroupUniformLoad", pointer.args[0] as Expression);
  return pointer.kind === "member"
    ? b.part(vector, pointer.op)
    : b.index(vector, pointer.args[1] as Expression, "unguarded");
}

/** The one place in workgroup memory that a statement copies to a value or a variable, if that is all that it does. */
function copiedFrom({ kind, args }: Statement): Expression | undefined {
  const value = kind === "let" || kind === "var" ? args[0] : kind === "store" && isLocal(args[0]) ? args[1] : undefined;
  const reads = value?.kind === "load" || (value?.kind === "builtin" && value.op.name === "atomicLoad");
  const pointer = reads ? value.args[0] : undefined;
  return pointer?.type.kind === "pointer" && pointer.type.space === "workgroup" && isFixedPath(pointer)
    ? pointer
    : undefined;
}

const isLocal = (pointer: Expression): boolean => pointer.kind === "variable" && pointer.op.kind !== "global";

function recoverIn(block: Block): Block {
  const statements: Statement[] = [];
  const { args } = block;
  for (let i = 0; i < args.length; i++) {
    const copy = args[i + 1];
    const pointer = isBarrier(args[i]) && isBarrier(args[i + 2]) ? copiedFrom(copy) : undefined;
    if (!pointer) {
      statements.push(args[i]);
      continue;
    }
    const b = new Builder();
    b.span = args[i].span;
    statements.push(withArgs(copy, [...copy.args.slice(0, -1), uniformLoad(b, pointer)]));
    i += 2;
  }
  return statements.length === args.length ? block : withArgs(block, statements);
}

function recover(node: Node): Node {
  if (!(node.has & Has.Collective) || node.type.kind !== "void") return node;
  const args = mapShared<Node>(node.args, recover);
  const visited = args === node.args ? node : withArgs(node, args);
  return visited.kind === "block" ? recoverIn(visited) : visited;
}

/**
 * A load of one place between two barriers gives every invocation the same value. WGSL accepts that as the condition
 * of a later barrier only if the three are written as one builtin.
 *
 * Before: `workgroupBarrier(); let n = count; workgroupBarrier();`
 * After:  `let n = workgroupUniformLoad(&count);`
 */
export const recoverUniformLoads = definePass({
  name: "recover-uniform-loads",
  summary: "Turns a load between two barriers into workgroupUniformLoad",
  requires: [...EXTENSION_FACTS, "atomic-cast"],
  run(tree) {
    const hasWorkgroupMemory = tree.globals.some(
      ({ symbol: { type } }) => type.kind === "pointer" && type.space === "workgroup",
    );
    return hasWorkgroupMemory ? mapFunctions(tree, (fn) => withBody(fn, recover(fn.body) as Block)) : tree;
  },
});
