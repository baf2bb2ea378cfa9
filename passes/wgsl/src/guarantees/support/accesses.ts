import {
  type Call,
  type Expression,
  isHandle,
  type Node,
  type PointerType,
  Semantics,
  type Sym,
  storedType,
  type Tree,
  type TreeFunction,
  walk,
} from "@nanoshade/ir";
import type { Part, Parts } from "./parts.ts";

/** A read or a write of memory that invocations share. */
export interface SharedAccess {
  readonly node: Node;
  readonly parts: readonly Part[];
  readonly reads: boolean;
  readonly writes: boolean;
  readonly isAtomic: boolean;
}

/** The `Semantics` bit of the memory that a variable is in, or 0 if no invocation can change that for another. */
export function memoryOf({ type }: Sym): number {
  const { space, element } = type as PointerType;
  if (element.kind === "texture") return element.format ? Semantics.Texture : 0;
  return space === "storage" ? Semantics.Storage : space === "workgroup" ? Semantics.Workgroup : 0;
}

/** Whether a variable is declared so that other invocations see what is written to it. */
export const isCoherent = ({ sharing }: Sym): boolean => !!(sharing?.coherent || sharing?.volatile);

class Finder {
  readonly accesses = new Map<Node, SharedAccess>();
  private readonly parts: Parts;
  private readonly functions: ReadonlyMap<Sym, TreeFunction>;
  /** For each parameter that is a texture, the variables that it is given. */
  private readonly textures = new Map<Sym, Set<Sym>>();

  constructor({ functions }: Tree, parts: Parts) {
    this.parts = parts;
    this.functions = new Map(functions.map((fn) => [fn.symbol, fn]));
    for (const { body } of functions.toReversed()) walk(body, (node) => this.visit(node));
  }

  private visit(node: Node): void {
    if (node.kind === "call") this.noteCall(node);
    const use = this.useBy(node);
    const parts = use?.parts.filter(({ variable }) => memoryOf(variable) !== 0);
    if (use && parts?.length) this.accesses.set(node, { ...use, parts, node });
  }

  private noteCall({ op, args }: Call): void {
    for (const [i, { symbol }] of (this.functions.get(op) as TreeFunction).parameters.entries()) {
      if (symbol.type.kind !== "texture") continue;
      const given = this.textures.get(symbol) ?? new Set<Sym>();
      for (const variable of this.texturesAt(args[i])) given.add(variable);
      this.textures.set(symbol, given);
    }
  }

  private texturesAt(texture: Expression): Sym[] {
    return texture.kind === "load" ? [texture.args[0].op as Sym] : [...(this.textures.get(texture.op as Sym) ?? [])];
  }

  private useBy({
    kind,
    op,
    type,
    args,
  }: Node): Pick<SharedAccess, "parts" | "reads" | "writes" | "isAtomic"> | undefined {
    const target = args[0] as Expression;
    if (kind === "store" || (kind === "load" && !isHandle(type))) {
      return { parts: this.parts.at(target), reads: kind === "load", writes: kind === "store", isAtomic: false };
    }
    if (kind !== "builtin") return undefined;
    if (op.name === "textureLoad" || op.name === "textureStore") {
      const parts = this.texturesAt(target).map((variable) => this.parts.get(variable));
      return { parts, reads: op.name === "textureLoad", writes: op.name === "textureStore", isAtomic: false };
    }
    if (!target || storedType(target.type).kind !== "atomic") return undefined;
    return {
      parts: this.parts.at(target),
      reads: op.name !== "atomicStore",
      writes: op.name !== "atomicLoad",
      isAtomic: true,
    };
  }
}

/** Every access to shared memory, by its node. No pointer to such memory may be passed, or held in a `let`. */
export const sharedAccessesOf = (tree: Tree, parts: Parts): ReadonlyMap<Node, SharedAccess> =>
  new Finder(tree, parts).accesses;
