import { type Node, type Statement, Sym, voidType, withArgs } from "@nanoshade/ir";
import { exitFrom, hasLooseJump, wrapInSwitch } from "@nanoshade/structurize";
import { repairPass } from "./repair.ts";

function continuesToExits(node: Node, label: Sym): Node {
  if (node.kind === "continue") return exitFrom(label);
  if (!hasLooseJump(node, "continue")) return node;
  return withArgs(
    node,
    (node.args as readonly Node[]).map((arg) => continuesToExits(arg, label)),
  );
}

/**
 * An early return from an inlined function can become a `continue`. After one that only some invocations take, WGSL
 * counts the rest of the loop as not uniform. It knows that they meet again at the end of a switch.
 *
 * Before: `loop { if done { continue; } f(); continuing { n++; break if n > 3; } }`
 * After:  `loop { switch 0u { default: { if done { break; } f(); } } continuing { n++; break if n > 3; } }`
 */
export const rejoinBeforeContinuing = repairPass(
  "rejoin-before-continuing",
  "Turns each continue into a break from a switch, if WGSL cannot see uniformity otherwise",
  (loop) => {
    if (loop.kind !== "loop") return loop;
    const [body, continuing] = loop.args;
    const first = body.args.findIndex((statement) => hasLooseJump(statement, "continue"));
    if (first < 0) return loop;
    const label = new Sym("label", "next", voidType);
    const rest = body.args.slice(first).map((statement) => continuesToExits(statement, label) as Statement);
    return withArgs(loop, [withArgs(body, [...body.args.slice(0, first), ...wrapInSwitch(rest, label)]), continuing]);
  },
);
