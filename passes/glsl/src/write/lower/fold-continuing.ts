import type { Loop, Statement } from "@nanoshade/ir";
import {
  type Case,
  defineFact,
  definePass,
  Has,
  make,
  mapShared,
  type Node,
  rewrite,
  Sym,
  someNode,
  voidType,
  withArgs,
} from "@nanoshade/ir";

/** The statement with each `continue` of the enclosing loop made an exit from a label. */
function exiting<N extends Statement | Case>(node: N, label: Sym): N {
  if (node.kind === "continue") return make.statement("exit", label, make.NO_ARGS, node.span) as N;
  if (node.kind === "loop") return node;
  const args = mapShared<Node>(node.args, (arg) => (arg.type === voidType ? exiting(arg as Statement, label) : arg));
  return args === node.args ? node : withArgs(node, args);
}

/** Whether GLSL has a place for a continuing block: the header of a `for`, or the condition of a `do`. */
function hasPlace({ args: [body, continuing] }: Loop): boolean {
  const { 0: only, length } = continuing.args;
  if (length !== 1) return length === 0;
  if (only.kind !== "store" && only.kind !== "evaluate" && only.kind !== "break-if") return false;
  const declared = new Set<unknown>(body.args.map(({ op }) => op));
  return !someNode(only, Has.Local, ({ kind, op }) => (kind === "value" || kind === "variable") && declared.has(op));
}

export const unplacedContinuing = defineFact({
  name: "unplaced-continuing",
  description: "a continuing block that GLSL has no place for",
  removedBy: "fold-continuing",
  node: (node) => node.kind === "loop" && !hasPlace(node),
});

function asStatement(node: Statement): Statement {
  if (node.kind !== "break-if") return node;
  const exit = make.block([make.statement("break", undefined, make.NO_ARGS, node.span)]);
  return make.statement("if", undefined, [node.args[0], exit, make.EMPTY_BLOCK], node.span);
}

/**
 * A loop in GLSL can end each trip with one expression, which cannot see the variables of its body. Any other continuing
 * block moves to the end of the body, and each `continue` becomes an exit to there, for `eliminate-labels`.
 *
 * Before: `loop { if skip { continue; } work(); continuing { i++; j--; } }`
 * After:  `loop { { trip: { if skip { exit trip; } work(); } } i++; j--; }`
 */
export const foldContinuing = definePass({
  name: "fold-continuing",
  summary: "Moves to the end of its loop's body each continuing block that GLSL has no place for",
  requires: ["labelled-exit"],
  removes: [unplacedContinuing],
  introduces: ["labelled-exit"],
  run: rewrite({
    loop(loop) {
      if (hasPlace(loop)) return undefined;
      const [body, continuing] = loop.args;
      const label = new Sym("label", "trip", voidType);
      const statements = body.args.map((statement) => exiting(statement, label));
      // What the continuing block uses is declared before the first `continue`, and so stays in scope.
      const first = statements.findIndex((statement, i) => statement !== body.args[i]);
      if (first >= 0) {
        const trip = make.block(statements.splice(first));
        // In a block of its own, the label cannot be turned back into a `continue`.
        statements.push(make.block([make.statement("labelled", label, [trip], loop.span)]));
      }
      return withArgs(loop, [withArgs(body, statements.concat(continuing.args.map(asStatement))), make.EMPTY_BLOCK]);
    },
  }),
});
