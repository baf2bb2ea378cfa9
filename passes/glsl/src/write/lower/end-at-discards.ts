import {
  type Discard,
  definePass,
  Has,
  mapFunctions,
  type Node,
  nodeWith,
  ownFeatures,
  type Sym,
  someNode,
  type Tree,
  type TreeFunction,
  withArgs,
  withBody,
} from "@nanoshade/ir";

/** Walks code backwards, knowing at each point whether a derivative or a subgroup operation can still follow. */
class Ender {
  /** The functions that have such an operation, themselves or through calls. */
  private readonly cooperating = new Set<Sym>();
  /** The functions that one can follow a call to. */
  private readonly followed = new Set<Sym>();
  private isFollowed = false;

  constructor({ functions }: Tree) {
    for (const { symbol, body } of functions) if (this.cooperates(body)) this.cooperating.add(symbol);
  }

  /** Its callers must have been through here. */
  function(fn: TreeFunction): TreeFunction {
    this.isFollowed = this.followed.has(fn.symbol);
    return withBody(fn, this.visit(fn.body));
  }

  private isCooperative(node: Node): boolean {
    return node.kind === "call" ? this.cooperating.has(node.op) : (ownFeatures(node) & Has.Collective) !== 0;
  }

  private cooperates(root: Node): boolean {
    return someNode(root, Has.Collective | Has.Call, (node) => this.isCooperative(node));
  }

  private visit<N extends Node>(node: N): N {
    if (!(node.has & (Has.Collective | Has.Call | Has.Discard))) return node;
    if (node.kind === "discard")
      return this.isFollowed || node.op ? node : (nodeWith<Discard>(node, { op: "kill" }) as N);
    if (node.kind === "call" && this.isFollowed) this.followed.add(node.op);
    this.isFollowed ||= node.kind === "loop" ? this.cooperates(node) : this.isCooperative(node);
    const [after, hasBranches] = [this.isFollowed, node.kind === "if" || node.kind === "switch"];
    const args: Node[] = [...node.args];
    let inLater = after;
    for (let i = args.length - 1; i >= 0; i--) {
      // One branch does not follow another.
      this.isFollowed = hasBranches && i > 0 ? after : inLater;
      args[i] = this.visit(args[i]);
      inLater ||= this.isFollowed;
    }
    return args.every((arg, i) => arg === node.args[i]) ? node : withArgs(node, args);
  }
}

/**
 * After `discard` an invocation goes on as a helper, for the sake of its neighbours' derivatives, while GLSL's ends it.
 * The two are the same where no derivative or subgroup operation can follow.
 *
 * Before: `let c = textureSample(t, s, uv); if c.a < 0.5 { discard; } return c;`
 * After:  the same, with a `discard` that ends the invocation
 */
export const endAtDiscards = definePass({
  name: "end-at-discards",
  summary: "Ends the invocation at each discard that no derivative can follow",
  introduces: ["kill-statement"],
  run(tree) {
    if (!tree.functions.some(({ body }) => body.has & Has.Discard)) return tree;
    const ender = new Ender(tree);
    const ended = new Map(tree.functions.toReversed().map((fn) => [fn, ender.function(fn)]));
    return mapFunctions(tree, (fn) => ended.get(fn) as TreeFunction);
  },
});
