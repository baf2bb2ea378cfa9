/** Helpers for the tests of passes that optimize Graph. */
import { definePass } from "nanoshade";
import { type Graph, graphLanguage } from "nanoshade/ir";
import {
  hoistLocals,
  linearize,
  lowerShortCircuit,
  nameValues,
  parse,
  promoteLocals,
  typecheck,
} from "nanoshade/passes";
import { checkPass, generatedGraphs, type Weights } from "nanoshade/testing";
import type { AnyPass, Pass } from "../../packages/pipeline/src/index.ts";
import { after } from "./listing.ts";

const FRONT: AnyPass[] = [parse, typecheck];
const TO_GRAPH: AnyPass[] = [lowerShortCircuit, hoistLocals, linearize];

/** From WGSL to a Graph whose values all have names and whose variables have been promoted. */
export const TO_SSA: AnyPass[] = [...FRONT, ...TO_GRAPH, nameValues, promoteLocals];

/** The listing after some passes, on a Graph as `linearize` gives it. */
export const graphAfter = (passes: AnyPass | AnyPass[], source: string): string =>
  after([...TO_GRAPH, ...[passes].flat()], source);

/** The same, on a Graph whose values all have names and whose variables have been promoted. */
export const ssaAfter = (passes: AnyPass | AnyPass[], source: string): string =>
  graphAfter([nameValues, promoteLocals, ...[passes].flat()], source);

/** Whether the last pass gives back the very Graph that the others leave. */
export function leavesSsaAlone(passes: Pass<Graph> | Pass<Graph>[], source: string): boolean {
  const all = [passes].flat();
  let isSame = false;
  const watched = definePass({
    name: "watched",
    from: graphLanguage,
    run(graph, context) {
      isSame = context.run(all[all.length - 1], graph) === graph;
      return graph;
    },
  });
  ssaAfter([...all.slice(0, -1), watched], source);
  return isSame;
}

interface GraphCheck {
  /** Passes that give it more to do. */
  readonly after?: readonly Pass<Graph>[];
  readonly weights?: Partial<Weights>;
  readonly examples?: readonly string[];
}

/**
 * Checks a pass on generated WGSL, in the form that the optimizer gives it and with its expressions still nested, and
 * on graphs with any jumps. Gives the number of runs that agreed.
 */
export function checkGraphPass(pass: Pass<Graph>, { after = [], weights, examples }: GraphCheck = {}): number {
  const flat = checkPass(pass, { runs: 12, weights, examples, prepare: [...FRONT, ...TO_GRAPH, nameValues, ...after] });
  const nested = checkPass(pass, { runs: 4, seed: 100, weights, prepare: [...FRONT, ...TO_GRAPH], mustChange: false });
  const jumbled = checkPass(pass, {
    runs: 12,
    programs: generatedGraphs(),
    prepare: [nameValues, ...after],
    mustChange: false,
  });
  return flat.agreed + nested.agreed + jumbled.agreed;
}
