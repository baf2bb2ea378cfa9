import { definePass } from "nanoshade";
import { wgsl } from "nanoshade/wgsl";
import { defineAttribute, extend } from "nanoshade/extend";
import {
  Has,
  make,
  mapFunctions,
  type NodeOf,
  rewriteBlock,
  type Statement,
  Sym,
  tripCountOf,
  tripOf,
  u32,
  voidType,
  withArgs,
  withBody,
} from "nanoshade/ir";

const MOST_COPIES = 32;

/** `@unroll` replaces a loop by its trips, and `@unroll(4)` puts four trips in each one. Neither changes what it does. */
export const unroll = defineAttribute({
  name: "unroll",
  on: ["loop"],
  operands: { copies: u32 },
  defaults: { copies: 0 },
  check: ({ copies }) => (copies > MOST_COPIES ? `'@unroll' makes at most ${MOST_COPIES} copies` : undefined),
  removedBy: "unroll-loops",
});

/** Each copy keeps its ways out, so the number of trips need not be known. */
export function inPart(loop: NodeOf<"loop">, copies: number): Statement {
  const leave = [make.statement("break", undefined, [], loop.span)];
  return withArgs(loop, [make.block(Array.from({ length: copies }, () => tripOf(loop, leave))), make.block([])]);
}

/** Only the trip after the whole ones can leave, and it goes no further than its last way out. */
export function inWhole(loop: NodeOf<"loop">, trips: number): Statement[] {
  const done = new Sym("label", "done", voidType);
  const last = tripOf(loop, [make.statement("exit", done, [], loop.span)]);
  const reached = last.args.slice(0, last.args.findLastIndex(({ has }) => has & Has.Label) + 1);
  const whole = Array.from({ length: trips }, () => tripOf(loop, []));
  return [...whole, make.statement("labelled", done, [withArgs(last, reached)], loop.span)];
}

export const unrollLoops = definePass({
  name: "unroll-loops",
  summary: "Unrolls each loop that has @unroll",
  removes: [unroll],
  introduces: ["labelled-exit"],
  run: (tree, context) =>
    mapFunctions(tree, (fn) => {
      const rules = unroll.rules((loop, { copies }) => {
        if (copies > 0) return inPart(loop, copies);
        const { exact = Infinity } = tripCountOf(fn, loop);
        if (exact <= MOST_COPIES && !(loop.has & Has.Return)) return inWhole(loop, exact);
        const message = `this loop is not known to end after a fixed number of trips, up to ${MOST_COPIES}, so it stays`;
        context.report({ severity: "warning", code: "not-unrolled", message, span: loop.span });
        return loop;
      });
      return withBody(fn, rewriteBlock(fn.body, rules));
    }),
});

export const unrolling = extend(wgsl, { name: "Unrolling WGSL", constructs: [unroll], lowerings: [unrollLoops] });
