import {
  Behavior,
  type Block,
  behaviorOf,
  type Expression,
  Has,
  make,
  type Node,
  rewriteBlock,
  type Statement,
  type Store,
  type Sym,
  sameValue,
  walkWhere,
  withArgs,
} from "@nanoshade/ir";
import { holdsStatements } from "@nanoshade/structurize";
import { repairPass } from "./repair.ts";

/** The variable of a function that a pointer is the whole of. */
const localOf = ({ kind, op }: Expression): Sym | undefined =>
  kind === "variable" && op.kind !== "global" ? op : undefined;

/** The symbol that a value is the name or the contents of. */
const sourceOf = (value: Expression): Sym | undefined =>
  value.kind === "value" ? value.op : value.kind === "load" ? localOf(value.args[0]) : undefined;

function isSameCopy(a: Store, b: Store): boolean {
  const [[target, value], [otherTarget, other]] = [a.args, b.args];
  if (localOf(target) !== localOf(otherTarget) || value.kind !== other.kind) return false;
  if (value.kind === "constant" && other.kind === "constant") return sameValue(value.op.value, other.op.value);
  return sourceOf(value) === sourceOf(other);
}

/** The stores of a constant, a name or a variable to a whole local: one for each local, wherever they are. */
function copiesIn(statement: Statement): Iterable<Store> {
  const copies = new Map<Sym, Store>();
  walkWhere(statement, Has.Effect, (node) => {
    const target = node.kind === "store" && localOf(node.args[0]);
    if (target && (node.args[1].kind === "constant" || sourceOf(node.args[1]))) copies.set(target, node);
  });
  return copies.values();
}

/** Whether a node, apart from making this copy, uses its target, or declares or may change its source. */
function interferes(node: Node, copy: Store): boolean {
  if (node.kind === "store" && isSameCopy(node, copy)) return false;
  const source = sourceOf(copy.args[1]);
  const isRead = (node.kind === "value" || node.kind === "load") && source && sourceOf(node) === source;
  if (isRead) return source === copy.args[0].op;
  if (node.op === copy.args[0].op || (source && node.op === source)) return true;
  return (node.args as readonly Node[]).some((arg) => interferes(arg, copy));
}

/** Puts `replacement` in place of each statement that makes this copy. */
function replaced(block: Block, copy: Store, replacement: readonly Statement[]): Block {
  return rewriteBlock(block, { store: (store) => (isSameCopy(store, copy) ? replacement : undefined) });
}

/** The end of the statements from `start` on that no path can leave without making this copy, or returning. */
function endOfCopying(statements: readonly Statement[], start: number, copy: Store): number | undefined {
  const stop = make.statement("return", undefined, make.NO_ARGS, copy.span);
  for (let end = start; end < statements.length && !interferes(statements[end], copy); end++) {
    const behavior = behaviorOf(replaced(make.block([statements[end]]), copy, [stop]));
    if (behavior & (Behavior.Break | Behavior.Continue)) break;
    if (!(behavior & Behavior.Next)) return end + 1;
  }
  return undefined;
}

function hoisted(block: Block): Block {
  let statements = block.args;
  for (let start = statements.length - 1; start >= 0; start--) {
    if (!holdsStatements(statements[start])) continue;
    let at = start;
    for (const copy of copiesIn(statements[start])) {
      const end = endOfCopying(statements, at, copy);
      if (end === undefined) continue;
      const rest = replaced(make.block(statements.slice(at, end)), copy, []).args;
      statements = [...statements.slice(0, at++), copy, ...rest, ...statements.slice(end)];
    }
  }
  return statements === block.args ? block : withArgs(block, statements);
}

/**
 * A phi becomes a store on each of its edges. If only some invocations take one, WGSL counts the variable as not
 * uniform, although the others store the same value a little later. One store before they part does as well.
 *
 * Before: `case 0u: { if i == 0u { rounds = n; break; } f(); rounds = n; }`
 * After:  `case 0u: { rounds = n; if i == 0u { break; } f(); }`
 */
export const hoistCommonStores = repairPass(
  "hoist-common-stores",
  "Makes once a store that every path makes, if WGSL cannot see uniformity otherwise",
  (node) => (node.kind === "block" ? hoisted(node) : node),
);
