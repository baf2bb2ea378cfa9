import type { Sym } from "../symbol.ts";
import { Has } from "./features.ts";
import type { Block, Expression } from "./node.ts";
import { rootOf, walkWhere } from "./walk.ts";

/** Sees through the `let`s that hold pointers in one function body. */
export class PointerRoots {
  private readonly lets = new Map<Sym, { readonly root: Sym; readonly isWhole: boolean }>();

  constructor(body: Block) {
    walkWhere(body, Has.PointerLet, ({ kind, op, args }) => {
      if (kind === "let") this.lets.set(op, { root: this.of(args[0]), isWhole: this.isWhole(args[0]) });
    });
  }

  /** The variable or the parameter that a pointer points into. */
  of(pointer: Expression): Sym {
    const root = rootOf(pointer);
    if (root.kind === "bitcast") return this.of(root.args[0]);
    const symbol = root.op as Sym;
    return symbol.kind === "let" ? (this.lets.get(symbol)?.root ?? symbol) : symbol;
  }

  /** Whether a pointer points to all of its root. */
  isWhole(pointer: Expression): boolean {
    return pointer.kind === "variable" || (pointer.kind === "value" && this.lets.get(pointer.op)?.isWhole !== false);
  }
}
