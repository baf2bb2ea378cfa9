import {
  type Block,
  builtinNamed,
  definePass,
  EXTENSION_FACTS,
  Has,
  make,
  mapFunctions,
  mapShared,
  type Node,
  node,
  type Ordering,
  Semantics,
  type Statement,
  voidType,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { isDeviceWide, isFence, orderingAt, waits } from "./support/barriers.ts";

function barrierIn(statement: Statement): Node | undefined {
  const call = statement.kind === "evaluate" ? statement.args[0] : undefined;
  return call && (waits(call) || isFence(call)) ? call : undefined;
}

/** One barrier for a run of them that has a fence and waits. Otherwise the run itself. */
function joined(run: readonly Statement[]): readonly Statement[] {
  const calls = run.map(barrierIn) as Node[];
  const waiting = calls.find(waits);
  if (!waiting || !calls.some(isFence)) return run;
  const semantics = calls.reduce(
    (all, each) => all | ((orderingAt(each) as Ordering).semantics & Semantics.AnyMemory),
    Semantics.AcquireRelease as number,
  );
  const ordering: Ordering = { scope: calls.some(isDeviceWide) ? "device" : "workgroup", semantics };
  const call = node(
    "builtin",
    voidType,
    builtinNamed("controlBarrier").qualified({ ordering }),
    make.NO_ARGS,
    waiting.span,
  );
  return [make.statement("evaluate", undefined, [call], waiting.span)];
}

function joinIn(original: Node): Node {
  if (!(original.has & Has.Qualified) || original.type !== voidType) return original;
  let args = mapShared<Node>(original.args, joinIn);
  if (original.kind === "block") {
    const runs: Statement[][] = [];
    for (const statement of args as Statement[]) {
      const last = runs.at(-1);
      if (last && barrierIn(last[0]) && barrierIn(statement)) last.push(statement);
      else runs.push([statement]);
    }
    const statements = runs.flatMap((run) => (run.length > 1 ? joined(run) : run));
    if (statements.length < args.length) args = statements;
  }
  return args === original.args ? original : withArgs(original, args);
}

/**
 * GLSL waits with one function and orders memory with others, and people write them side by side to mean one barrier.
 * The passes after this one can then take each fence that is left for one that is meant not to wait.
 *
 * Before: `memoryBarrier(device, storage); workgroupBarrier();`
 * After:  `controlBarrier(device, storage | workgroup);`
 */
export const joinBarriers = definePass({
  name: "join-barriers",
  summary: "Joins a barrier that waits with the memory barriers beside it",
  requires: [...EXTENSION_FACTS],
  run: (tree) => mapFunctions(tree, (fn) => withBody(fn, joinIn(fn.body) as Block)),
});
