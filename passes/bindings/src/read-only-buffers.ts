import {
  type Expression,
  type Global,
  Has,
  type PointerType,
  pointerTo,
  rootOf,
  type Sym,
  Trait,
  type Tree,
  walkWhere,
} from "@nanoshade/ir";
import { moveGlobals, retyped } from "@nanoshade/transform";

export const isWritableBuffer = ({ symbol }: Global): boolean => {
  const { space, access, element } = symbol.type as PointerType;
  return space === "storage" && access === "read_write" && !(element.traits & Trait.HasAtomic);
};

/** Declares read-only each of these buffers that nothing writes to. No pointer to one may be passed or cast. */
export function withUnwrittenReadOnly(tree: Tree, buffers: Iterable<Sym>): Tree {
  const onlyRead = new Set<unknown>(buffers);
  for (const { body } of tree.functions) {
    walkWhere(
      body,
      Has.Effect,
      ({ kind, args }) => kind === "store" && onlyRead.delete(rootOf(args[0] as Expression).op),
    );
  }
  return moveGlobals(tree, (global, { element }) =>
    isWritableBuffer(global) && onlyRead.has(global.symbol)
      ? { global: retyped(global, pointerTo(element, "storage")) }
      : undefined,
  );
}
