import { check } from "../../build/misuse.ts";
import type { GraphFunction } from "../../graph/graph.ts";
import type { TreeFunction } from "../../module.ts";
import type { Loop } from "../../tree/node.ts";
import { type AnyFunction, walkAll } from "../call-graph.ts";
import { computedOnce } from "../computed-once.ts";
import type { NaturalLoop } from "../loops.ts";
import { graphTrips } from "./graph-trips.ts";
import { countTrips, type TripCount } from "./solve.ts";
import { treeTrips } from "./tree-trips.ts";

const tripsOf = /* @__PURE__ */ computedOnce((fn: AnyFunction) => ("body" in fn ? treeTrips(fn) : graphTrips(fn)));

/**
 * How many trips a loop makes: a `loop` statement in a function of a Tree, or one of `loopsOf(fn).all` in a Graph.
 * It does not count on a call, or a loop within, that never comes back.
 */
export function tripCountOf(fn: TreeFunction, loop: Loop): TripCount;
export function tripCountOf(fn: GraphFunction, loop: NaturalLoop): TripCount;
export function tripCountOf(fn: AnyFunction, loop: Loop | NaturalLoop): TripCount {
  check(fn?.parameters, "tripCountOf needs a function, and then one of its loops");
  const trips = tripsOf(fn);
  const trip = trips.get(loop);
  if (trip) return countTrips(trip);
  let isOwn = false;
  walkAll(fn, (node) => {
    isOwn ||= node === loop && node.kind === "loop";
  });
  const hint = "body" in fn ? "a rule is given a copy of a loop whose parts it has changed" : "use 'loopsOf'";
  check(isOwn, `tripCountOf was not given one of the loops of '${fn.name}': ${hint}`);
  return { exact: undefined, atMost: Infinity, counter: undefined };
}
