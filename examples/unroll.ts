import { defineAttribute, extend } from "nanoshade/extend";
import { Has, make, type NodeOf, type Statement, Sym, tripCountOf, u32, voidType, withArgs } from "nanoshade/ir";
import { tripOf } from "nanoshade/transform";
import { wgsl } from "nanoshade/wgsl";

const MOST_COPIES = 32;

/** `@unroll` replaces a loop by its trips, and `@unroll(4)` puts four trips in each one. Neither changes what it does. */
export const unroll = defineAttribute({
  name: "unroll",
  on: ["loop"],
  operands: { copies: u32 },
  defaults: { copies: 0 },
  check: ({ copies }) => (copies > MOST_COPIES ? `'@unroll' makes at most ${MOST_COPIES} copies` : undefined),
  removedBy: "unroll-loops",
  introduces: ["labelled-exit"],
});

/** Each copy keeps its ways out, so the number of trips need not be known. */
function inPart(loop: NodeOf<"loop">, copies: number): Statement {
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

/**
 * Before: `@unroll for (var i = 0; i < 2; i++) { s += i; }`
 * After:  `var i = 0; { s += i; i++; } { s += i; i++; }`, and the last test, which the optimizer removes
 */
export const unrollLoops = unroll.lowering((loop, { copies }, _, { fn, report }) => {
  if (copies > 0) return inPart(loop, copies);
  const { exact = Infinity } = tripCountOf(fn, loop);
  if (exact <= MOST_COPIES && !(loop.has & Has.Return)) return inWhole(loop, exact);
  const message = `this loop is not known to end after a fixed number of trips, up to ${MOST_COPIES}, so it stays`;
  report({ severity: "warning", code: "not-unrolled", message, span: loop.span });
  return loop;
});

export const unrolling = extend(wgsl, { name: "Unrolling WGSL", constructs: [unroll], lowerings: [unrollLoops] });
