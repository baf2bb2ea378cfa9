import {
  type Expression,
  make,
  type Node,
  nodeWith,
  type PointerType,
  pointerTo,
  type Sym,
  storedType,
  withArgs,
} from "@nanoshade/ir";

/**
 * Sends every use of some variables to others that hold the same type, in any space, or to values if they are only read.
 * It adds no statements, so it needs none of the care, or the time, of a `Rewriter`.
 */
export class Mover {
  protected readonly homes: ReadonlyMap<Sym, Sym>;
  private readonly features: number;

  constructor(homes: ReadonlyMap<Sym, Sym>, features: number) {
    this.homes = homes;
    this.features = features;
  }

  visit<N extends Node>(original: N): N {
    if ((original.has & this.features) === 0) return original;
    if (original.kind === "variable") {
      const home = this.homes.get(original.op);
      return home ? (make.reuse(original, home) as N) : original;
    }
    let args: Node[] | undefined;
    for (let i = 0; i < original.args.length; i++) {
      const arg = this.visit(original.args[i]);
      if (arg === original.args[i]) continue;
      args ??= original.args.slice();
      args[i] = arg;
    }
    return this.finish(args ? rebuilt(original, args as Expression[]) : original) as N;
  }

  /** A subclass's chance to change each node that was visited. */
  protected finish(visited: Node): Node {
    return visited;
  }
}

/** The type of a path follows from the space of its root. */
function rebuilt(original: Node, args: readonly Expression[]): Node {
  const base = args[0];
  if (base.type === original.args[0]?.type) return withArgs(original, args);
  switch (original.kind) {
    case "member":
    case "index":
      return make.rebased(original, args);
    case "load":
      return base.type.kind === "pointer" ? withArgs(original, args) : base;
    case "bitcast": {
      const { space, access } = base.type as PointerType;
      return nodeWith(original, { type: pointerTo(storedType(original.type), space, access), args });
    }
    default:
      return withArgs(original, args);
  }
}
