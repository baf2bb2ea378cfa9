import { check } from "../../build/misuse.ts";
import type { GraphFunction } from "../../graph/graph.ts";
import type { TreeFunction } from "../../module.ts";
import type { Loop, Node } from "../../tree/node.ts";
import { type AnyFunction, walkAll } from "../call-graph.ts";
import { computedOnce } from "../computed-once.ts";
import type { NaturalLoop } from "../loops.ts";
import { graphTrips } from "./graph-trips.ts";
import { countTrips, type TripCount } from "./solve.ts";
import { treeTrips } from "./tree-trips.ts";

const tripsOf = /* @__PURE__ */ computedOnce((fn: AnyFunction) => ("body" in fn ? treeTrips(fn) : graphTrips(fn)));

/** The loops that this may be a copy of. A rule is given one, if something in the loop has been rewritten. */
function loopsAt(fn: AnyFunction, copy: Loop): Node[] {
  const found: Node[] = [];
  walkAll(fn, (node) => node.kind === "loop" && copy?.kind === "loop" && node.span === copy.span && found.push(node));
  return found;
}

/**
 * How many trips a loop makes: a `loop` statement in a function of a Tree, or one of `loopsOf(fn).all` in a Graph.
 * A copy that a rule is given stands for its original. The count does not allow for a call, or a loop
 * within, that never comes back.
 */
export function tripCountOf(fn: TreeFunction, loop: Loop): TripCount;
export function tripCountOf(fn: GraphFunction, loop: NaturalLoop): TripCount;
export function tripCountOf(fn: AnyFunction, loop: Loop | NaturalLoop): TripCount {
  check(fn?.parameters, "tripCountOf needs a function, and then one of its loops");
  const trips = tripsOf(fn);
  const own = trips.has(loop) ? [loop] : loopsAt(fn, loop as Loop);
  check(own.length > 0, `tripCountOf was not given one of the loops of '${fn.name}'`);
  const trip = own.length === 1 ? trips.get(own[0]) : undefined;
  return trip ? countTrips(trip) : { exact: undefined, atMost: Infinity, counter: undefined };
}
