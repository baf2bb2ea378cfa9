import {
  Behavior,
  type Block,
  behaviorOf,
  clone,
  Has,
  type Loop,
  make,
  mapShared,
  type Node,
  type Statement,
  Sym,
  voidType,
  withArgs,
} from "@nanoshade/ir";

type Jump = "break" | "continue";

/** An `if` that was only there for a jump which has gone. */
const isIdle = ({ kind, args }: Node): boolean =>
  kind === "if" &&
  args[1].args.length + args[2].args.length === 0 &&
  !(args[0].has & (Has.Effect | Has.Collective | Has.Reference));

/** Replaces the jumps of one kind that belong to the loop around a node. */
function redirected<N extends Node>(node: N, jump: Jump, instead: readonly Statement[]): N {
  if (node.type !== voidType || node.kind === "loop" || (jump === "break" && node.kind === "switch")) return node;
  const inside = <Part extends Node>(part: Part): Part => redirected(part, jump, instead);
  if (node.kind !== "block") return withArgs(node, mapShared<Node>(node.args, inside));
  return withArgs(
    node,
    node.args.flatMap((statement) =>
      statement.kind === jump ? instead : [inside(statement)].filter((each) => !isIdle(each)),
    ),
  );
}

/**
 * One trip of a loop as a plain block, with new symbols: its body, and then its continuing part. `leave` stands in place
 * of each `break`, and may be empty for a trip that is known to take none. A `continue` becomes a labelled exit.
 */
export function tripOf({ args: [body, continuing], span }: Loop, leave: readonly Statement[]): Block {
  const last = continuing.args.at(-1);
  const ending =
    last?.kind === "break-if"
      ? continuing.args.with(
          -1,
          make.statement(
            "if",
            undefined,
            [last.args[0], make.block([make.statement("break", undefined, make.NO_ARGS, last.span)]), make.EMPTY_BLOCK],
            last.span,
          ),
        )
      : continuing.args;
  // The continuing part can see only what is declared before the first `continue`.
  const first = body.args.findIndex((statement) => behaviorOf(statement) & Behavior.Continue);
  const [head, tail] = first < 0 ? [body.args, []] : [body.args.slice(0, first), body.args.slice(first)];
  const next = new Sym("label", "next", voidType);
  const skipping = redirected(make.block(tail), "continue", [make.statement("exit", next, make.NO_ARGS, span)]);
  const trip = [
    // No `continue` among these can be reached.
    ...redirected(make.block(head), "continue", []).args,
    ...(first < 0 ? [] : [make.statement("labelled", next, [skipping], span)]),
    ...(continuing.op ? [withArgs(continuing, ending)] : ending),
  ];
  return clone(redirected(withArgs(body, trip), "break", leave));
}
