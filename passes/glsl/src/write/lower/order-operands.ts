import type { Expression } from "@nanoshade/ir";
import {
  type Builder,
  bool,
  definePass,
  Has,
  type Node,
  ORDERED,
  ownFeatures,
  type PointerType,
  rewrite,
  type Store,
  type Sym,
  type Tree,
  withArgs,
} from "@nanoshade/ir";

/** What evaluating some code may do, as bits. Those of writes are those of reads, shifted by two. */
const Touch = { ReadsLocal: 1, ReadsGlobal: 2, WritesLocal: 4, WritesGlobal: 8, Collective: 16 } as const;
const WRITES = Touch.WritesLocal | Touch.WritesGlobal;
const BEYOND_FUNCTION = Touch.ReadsGlobal | Touch.WritesGlobal | Touch.Collective;

const disturbs = (writer: number, other: number): boolean => (((writer & WRITES) >> 2) & (other | (other >> 2))) !== 0;

/** Finer than `Has` bits, which take any call to do everything. A pointer parameter counts as a local. */
class Touches {
  private readonly ofFunctions = new Map<Sym, number>();
  private readonly ofNodes = new Map<Node, number>();

  constructor({ functions }: Tree) {
    for (const { symbol, body } of functions) this.ofFunctions.set(symbol, this.of(body) & BEYOND_FUNCTION);
  }

  of(node: Node): number {
    if (!(node.has & ORDERED)) return 0;
    let touches = this.ofNodes.get(node);
    if (touches === undefined) {
      touches = this.own(node);
      for (const arg of node.args) touches |= this.of(arg);
      this.ofNodes.set(node, touches);
    }
    return touches;
  }

  private own(node: Node): number {
    if (node.kind === "call") {
      const lends = node.args.some(({ type }) => type.kind === "pointer");
      return (this.ofFunctions.get(node.op) as number) | (lends ? Touch.ReadsLocal | Touch.WritesLocal : 0);
    }
    if ((node.kind === "load" || node.kind === "store") && (node.args[0].type as PointerType).space === "function")
      return node.kind === "load" ? Touch.ReadsLocal : Touch.WritesLocal;
    const has = ownFeatures(node);
    // A derivative can tell whether a neighbour has discarded, which counts as a write.
    const reads = has & Has.Collective ? Touch.Collective | Touch.ReadsGlobal : has & Has.Read ? Touch.ReadsGlobal : 0;
    return has & Has.Effect ? reads | Touch.WritesGlobal : reads;
  }
}

/** What an operand may not do in its place, because GLSL may skip it, repeat it, or take a pointer's value before it. */
function forbiddenTouches(node: Expression | Store, position: number): number {
  if (node.kind === "builtin") {
    const { name, row } = node.op;
    if (row.atomic === "compare-exchange" && position === 1) return WRITES | BEYOND_FUNCTION;
    const mayBeSkipped =
      name === "select"
        ? position < 2 && node.args[2].type === bool
        : "&|".includes(name) && node.type === bool && position === 1;
    if (mayBeSkipped) return WRITES | Touch.Collective;
    if (row.texture) return WRITES;
  }
  return node.kind !== "store" && node.args.some(({ type }) => type.kind === "pointer") ? WRITES : 0;
}

/**
 * GLSL does not say in which order most operands are evaluated. It also skips one side of `?:` and `&&`, which stand for
 * `select` and `&`, and copies an `inout` argument before later arguments run. Operands that could tell go first.
 *
 * Before: `x = seed + random();`, where `random` writes to `seed`
 * After:  `let t = seed; x = t + random();`
 */
export const orderOperands = definePass({
  name: "order-operands",
  summary: "Evaluates beforehand the operands whose order GLSL would leave open",
  requires: ["pointer-let", "pointer-argument", "aliased-argument"],
  introduces: ["local-declaration"],
  run(tree) {
    const touches = new Touches(tree);
    const ordered = <N extends Expression | Store>(node: N, b: Builder): N | undefined => {
      const operands: readonly Expression[] = node.args;
      let [count, earlier] = [0, 0];
      operands.forEach((operand, i) => {
        const own = touches.of(operand);
        if (own & forbiddenTouches(node, i)) count = i + 1;
        else if (disturbs(earlier, own) || disturbs(own, earlier)) count = i;
        earlier |= own;
      });
      const args = operands.map((operand, i) => (i < count && touches.of(operand) ? b.pin(operand) : operand));
      return args.some((arg, i) => arg !== operands[i]) ? withArgs(node, args) : undefined;
    };
    return rewrite({
      within: Has.Effect | Has.Collective,
      builtin: ordered,
      call: ordered,
      construct: ordered,
      index: ordered,
      store: ordered,
    })(tree);
  },
});
