/** Turns reads that WGSL takes to differ between invocations into ones that it knows do not. */

import { withUnwrittenReadOnly } from "@nanoshade/bindings";
import {
  type AddressSpace,
  atomicOf,
  type Block,
  Builder,
  bool,
  type Expression,
  functionOf,
  globalOf,
  Has,
  mapFunctions,
  mapShared,
  moduleWith,
  type Node,
  node,
  type PointerType,
  partCount,
  pointerTo,
  rootOf,
  Sym,
  Trait,
  type Tree,
  type TreeFunction,
  type Type,
  u32,
  walk,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { isComponent, isFixedPath, uniformLoad } from "./recover-uniform-loads.ts";

/** The pointer that a load, or an atomic one, reads. */
const pointerOf = (read: Node): Expression => read.args[0] as Expression;

export const spaceRead = (read: Node): AddressSpace => (pointerOf(read).type as PointerType).space;

export const variablesRead = (reads: ReadonlySet<Node>): Set<Sym> =>
  new Set([...reads].map((read) => rootOf(pointerOf(read)).op as Sym));

/** Declares read-only the buffers of these reads that nothing writes to. */
export const withBuffersReadOnly = (tree: Tree, reads: ReadonlySet<Node>): Tree =>
  withUnwrittenReadOnly(tree, variablesRead(reads));

function canLoad(read: Node): boolean {
  const pointer = pointerOf(read);
  const hasBusyIndex = pointer.kind === "index" && isComponent(pointer) && pointer.args[1].has & Has.Effect;
  return spaceRead(read) === "workgroup" && !hasBusyIndex;
}

/** Each word of a value costs two barriers. */
const MAX_RELAYED_BYTES = 256;

const canRelay = (read: Node): boolean =>
  read.kind === "load" &&
  ["storage", "workgroup"].includes(spaceRead(read)) &&
  read.type.size <= MAX_RELAYED_BYTES &&
  !(read.type.traits & Trait.HasF16);

/** The nodes that more than one chain of calls leads to. Not every chain need be one that a barrier depends on. */
function sharedByCallers({ functions }: Tree): Set<Node> {
  const shared = new Set<Node>();
  const chains = new Map<Sym, number>();
  for (const { symbol, body } of functions.toReversed()) {
    const own = chains.get(symbol) ?? 1;
    walk(body, (node) => {
      if (own > 1) shared.add(node);
      if (node.kind === "call") chains.set(node.op, (chains.get(node.op) ?? 0) + own);
    });
  }
  return shared;
}

/** Functions that pass a value through workgroup memory, a word at a time, and give it back as a uniform one. */
export class Relays {
  private readonly cell = new Sym("global", "relay", pointerTo(atomicOf(u32), "workgroup"));
  private readonly functions = new Map<Type, TreeFunction>();

  call(b: Builder, value: Expression): Expression {
    const { type } = value;
    if (type.kind !== "scalar" || type === u32) return b.call(this.functionFor(type).symbol, [value]);
    if (type === bool) return b.op("!=", this.call(b, b.convert(value, u32)), b.u32(0));
    const word = this.call(b, node("bitcast", u32, undefined, [value], value.span));
    return node("bitcast", type, undefined, [word], value.span);
  }

  addedTo(tree: Tree): Tree {
    if (this.functions.size === 0) return tree;
    return moduleWith(tree, {
      globals: [...tree.globals, globalOf(this.cell, {})],
      functions: [...this.functions.values(), ...tree.functions],
    });
  }

  private functionFor(type: Type): TreeFunction {
    const known = this.functions.get(type);
    if (known) return known;
    const b = new Builder();
    const given = new Sym("parameter", "value", type);
    const body = b.block(() => {
      if (type === u32) {
        b.evaluate(b.op("atomicStore", b.use(this.cell), b.use(given)));
        b.return(b.op("workgroupUniformLoad", b.use(this.cell)));
      } else {
        const parts = Array.from({ length: partCount(type) }, (_, i) => this.call(b, b.part(b.use(given), i)));
        b.return(b.construct(type, parts));
      }
    });
    const symbol = new Sym("function", "as_uniform", type);
    const made = functionOf({ symbol, name: symbol.name, parameters: [{ symbol: given }], locals: [] }, body);
    this.functions.set(type, made);
    return made;
  }
}

/**
 * Makes these reads go through `workgroupUniformLoad`. They must be all that varies behind the barriers, so that their
 * addresses are uniform: with no data race, all who come to one then read the same value. Waiting there only picks one
 * of the orders that the invocations could have had.
 */
export function withUniformLoads(tree: Tree, reads: ReadonlySet<Node>): Tree {
  const shared = sharedByCallers(tree);
  const hasOneAddress = (read: Node): boolean => !shared.has(read) || isFixedPath(pointerOf(read));
  if (![...reads].every((read) => canLoad(read) || (canRelay(read) && hasOneAddress(read)))) return tree;
  const relays = new Relays();
  const b = new Builder();
  const visit = (original: Node): Node => {
    const args = mapShared<Node>(original.args, visit);
    const visited = args === original.args ? original : withArgs(original, args);
    if (!reads.has(original)) return visited;
    b.span = original.span;
    return canLoad(original) ? uniformLoad(b, pointerOf(visited)) : relays.call(b, visited as Expression);
  };
  return relays.addedTo(mapFunctions(tree, (fn) => withBody(fn, visit(fn.body) as Block)));
}
