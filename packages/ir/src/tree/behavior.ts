import { Has } from "./features.ts";
import type { Case, Statement } from "./node.ts";
import { walkWhere } from "./walk.ts";

/** The ways in which a statement can end, as bits. */
export const Behavior = { Next: 1, Return: 2, Break: 4, Continue: 8 } as const;

export function sequenceBehavior(first: number, second: number): number {
  return first & Behavior.Next ? (first & ~Behavior.Next) | second : first;
}

/** From the behaviors of all the cases together. */
export function switchBehavior(cases: number): number {
  return cases & Behavior.Break ? (cases & ~Behavior.Break) | Behavior.Next : cases;
}

/** 0 means that nothing ever leaves the loop. */
export function loopBehavior(body: number, continuing: number): number {
  if (body === Behavior.Return) return body;
  const both = body | continuing;
  return (both & Behavior.Return) | (both & Behavior.Break ? Behavior.Next : 0);
}

/** The `Behavior` bits of the ways in which a statement can end. */
export function behaviorOf(node: Statement | Case): number {
  switch (node.kind) {
    case "block": {
      let behavior: number = Behavior.Next;
      for (const statement of node.args) behavior = sequenceBehavior(behavior, behaviorOf(statement));
      return behavior;
    }
    case "if":
      return behaviorOf(node.args[1]) | behaviorOf(node.args[2]);
    case "switch":
      return switchBehavior((node.args.slice(1) as Case[]).reduce((all, clause) => all | behaviorOf(clause), 0));
    case "case":
      return behaviorOf(node.args[0]);
    case "loop":
      return loopBehavior(behaviorOf(node.args[0]), behaviorOf(node.args[1]));
    case "break":
      return Behavior.Break;
    case "break-if":
      return Behavior.Break | Behavior.Next;
    case "continue":
      return Behavior.Continue;
    case "labelled": {
      let isLeft = false;
      walkWhere(node.args[0], Has.Label, ({ op }) => {
        isLeft ||= op === node.op;
      });
      return behaviorOf(node.args[0]) | (isLeft ? Behavior.Next : 0);
    }
    // To the statements around it, leaving an outer block is like leaving the function.
    case "exit":
    case "return":
      return Behavior.Return;
    default:
      return Behavior.Next;
  }
}
