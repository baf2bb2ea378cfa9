import { Behavior, type Block, behaviorOf, withArgs } from "@nanoshade/ir";
import { holdsStatements, mayEnd } from "@nanoshade/structurize";
import { repairPass } from "./repair.ts";

/** Whether a block never runs off its end, and decides on the way how to leave. */
const leavesInSeveralWays = (arm: Block): boolean =>
  !mayEnd(arm) && arm.args.some((statement) => holdsStatements(statement) && behaviorOf(statement) !== Behavior.Next);

function nested(block: Block): Block {
  let statements = block.args;
  for (let i = statements.length - 2; i >= 0; i--) {
    const statement = statements[i];
    if (statement.kind !== "if") continue;
    const [, accept, reject] = statement.args;
    const other = leavesInSeveralWays(accept) ? reject : leavesInSeveralWays(reject) ? accept : undefined;
    if (!other || other.op || !mayEnd(other)) continue;
    const longer = withArgs(other, [...other.args, ...statements.slice(i + 1)]);
    const arms = other === reject ? [accept, longer] : [longer, reject];
    statements = [...statements.slice(0, i), withArgs(statement, [statement.args[0], ...arms])];
  }
  return statements === block.args ? block : withArgs(block, statements);
}

/**
 * Structurizing writes an arm that never comes back as a guard, and the other arm after it. WGSL takes what follows an
 * `if` to depend on every decision to jump that was made in it, even in an arm from which nothing arrives.
 *
 * Before: `if idle { if i == 0 { return 1; } return 0; } workgroupBarrier(); return 2;`
 * After:  `if idle { if i == 0 { return 1; } return 0; } else { workgroupBarrier(); return 2; }`
 */
export const nestAfterExits = repairPass(
  "nest-after-exits",
  "Moves what follows a guard into its else, if WGSL cannot see uniformity otherwise",
  (node, holder) => {
    // A continuing block can use what its loop's body declares.
    const isContinued = holder?.kind === "loop" && holder.args[1].args.length > 0;
    return node.kind === "block" && !isContinued ? nested(node) : node;
  },
);
