import { definePass, type Ledger } from "nanoshade";
import {
  addBinding,
  arrayOf,
  atomicOf,
  mapFunctions,
  pointerTo,
  rewriteBlock,
  Sym,
  type TreeFunction,
  Uses,
  u32,
  withArgs,
  withBody,
} from "nanoshade/ir";

/** Where the host must bind the counters: a storage buffer of one zeroed u32 for each entry in `countedLoops`. */
export const COUNTERS = { group: 3, binding: 99 };

export const countedLoops: Ledger<{ readonly function: string }> = { name: "counted loops" };

/**
 * A profiler: counts how often each loop starts its body, over all invocations, in an extra buffer.
 *
 * Before: `loop { … }`
 * After:  `loop { atomicAdd(&loop_counts[0], 1); … }`
 */
const countLoops = definePass({
  name: "count-loops",
  summary: "Counts the trips of each loop in an extra buffer",
  introduces: ["index-needs-guard"],
  run(tree, context) {
    const counters = new Sym("global", "loop_counts", pointerTo(arrayOf(atomicOf(u32)), "storage", "read_write"));
    // A vertex shader may not write to a buffer, so what it calls is left alone.
    const vertexShaders = tree.functions.filter(({ entryPoint }) => entryPoint?.stage === "vertex");
    const exempt = new Uses(tree).reachableFrom(...vertexShaders.map(({ symbol }) => symbol));

    let count = 0;
    const instrument = (fn: TreeFunction) =>
      rewriteBlock(fn.body, {
        loop(loop, b) {
          context.record(countedLoops, { function: fn.name });
          const [body, continuing] = loop.args;
          const tick = b.block(() => b.evaluate(b.op("atomicAdd", b.part(b.use(counters), count++), 1)));
          return withArgs(loop, [withArgs(body, [...tick.args, ...body.args]), continuing]);
        },
      });
    const counted = mapFunctions(tree, (fn) => (exempt.has(fn.symbol) ? fn : withBody(fn, instrument(fn))));
    return count === 0 ? tree : addBinding(counted, counters, COUNTERS);
  },
});

/** `departs` tells `checkPass` what differs on purpose. */
export default { ...countLoops, departs: { adds: [COUNTERS] } };
