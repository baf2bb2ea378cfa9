/** Chooses the functions to inline, so that neither the size nor the depth of the program can run away. */
import { callGraphOf, callsOf, Has, type Node, type Sym, type Tree, type TreeFunction, walkWhere } from "@nanoshade/ir";

/** In nodes, with all that is inlined into it. A function with one call is inlined whatever its size. */
const MAX_COPIED_SIZE = 400;

/** Copies may add this many nodes, and twice as many as the program had. */
const FREE_GROWTH = 10_000;

/** How deeply inlined statements may nest, counting each call as a level. */
const MAX_HEIGHT = 24;

/** The levels of a pointer argument, with its indices. */
const MAX_POINTER_HEIGHT = 16;

interface Shape {
  size: number;
  height: number;
}

const NESTS = new Set<Node["kind"]>(["if", "switch", "loop", "labelled", "logical"]);

function measure(node: Node, depth: number, shape: Shape, inlined: ReadonlyMap<Sym, Shape>): void {
  const callee = node.kind === "call" ? inlined.get(node.op) : undefined;
  shape.size += (node.kind === "case" ? node.op.length : 1) + (callee?.size ?? 0);
  shape.height = Math.max(shape.height, depth + (callee?.height ?? 0));
  const inner = NESTS.has(node.kind) ? depth + 1 : depth;
  for (let i = 0; i < node.args.length; i++) measure(node.args[i], inner, shape, inlined);
}

/** Whether it neither loops, nor returns early, nor kills. */
function isStraight({ body }: TreeFunction): boolean {
  const leaves = (node: Node): boolean =>
    (node.has & (Has.Return | Has.Label)) !== 0 || (node.kind === "discard" && !!node.op);
  const loops = (node: Node): boolean =>
    node.kind === "loop" || node.kind === "switch" || (node.type.kind === "void" && node.args.some(loops));
  return (
    !loops(body) && body.args.every((node, i) => (node.kind === "return" ? i === body.args.length - 1 : !leaves(node)))
  );
}

/**
 * The functions that a continuing block calls, directly or not. Structured control flow limits the control flow that
 * can stand there.
 */
function calledWhileContinuing({ functions }: Tree): Set<Sym> {
  const called = new Set<Sym>();
  const search = (node: Node): void => {
    if (!(node.has & Has.Call)) return;
    if (node.kind !== "loop") for (const arg of node.args) search(arg);
    else {
      search(node.args[0]);
      walkWhere(node.args[1], Has.Call, ({ op }) => called.add(op as Sym));
    }
  };
  for (const fn of functions.toReversed()) {
    if (called.has(fn.symbol)) for (const callee of callsOf(fn)) called.add(callee);
    else search(fn.body);
  }
  return called;
}

/** The functions that are given a long pointer, which inlining would write out at each use of the parameter. */
function givenLongPointers({ functions }: Tree): Set<Sym> {
  const callees = new Set<Sym>();
  const isLong = ({ type, height }: Node): boolean => type.kind === "pointer" && height > MAX_POINTER_HEIGHT;
  for (const { body } of functions) {
    walkWhere(body, Has.Call, ({ op, args }) => args.some(isLong) && callees.add(op as Sym));
  }
  return callees;
}

/** The functions to inline at each of their calls. */
export function planInlining(tree: Tree): Set<Sym> {
  const calls = callGraphOf(tree);
  const roots = new Set(calls.roots);
  const reached = calls.reachedFrom(calls.roots);
  const continuing = calledWhileContinuing(tree);
  const withLongPointers = givenLongPointers(tree);
  const inlined = new Map<Sym, Shape>();
  let room = FREE_GROWTH;
  for (const fn of tree.functions) {
    if (fn.entryPoint || !reached.has(fn) || withLongPointers.has(fn.symbol)) continue;
    const shape = { size: fn.parameters.length + fn.locals.length, height: 0 };
    measure(fn.body, 1, shape, inlined);
    const ownSize = callsOf(fn).reduce((size, callee) => size - (inlined.get(callee)?.size ?? 0), shape.size);
    room += 2 * ownSize;
    const sites = calls.callersOf(fn).filter((caller) => reached.has(caller)).length;
    const copies = roots.has(fn) ? sites : sites - 1;
    const fits = copies === 0 || (shape.size <= MAX_COPIED_SIZE && copies * shape.size <= room);
    if (sites === 0 || !fits || shape.height > MAX_HEIGHT || (continuing.has(fn.symbol) && !isStraight(fn))) continue;
    room -= copies * shape.size;
    inlined.set(fn.symbol, shape);
  }
  return new Set(inlined.keys());
}
