import { decode, Op } from "@nanoshade/spirv-format";
import type { Corpus, Program } from "../../support/corpus.ts";
import { withoutMerges } from "../../support/porting.ts";
import { instructionsOf } from "../../support/spirv-words.ts";
import {
  ASSEMBLY_EXECUTIONS,
  agreesWithOriginal,
  portsOrRefuses,
  portsToSpirv,
  portsToWgsl,
  ROUND_TRIP_EXECUTIONS,
  type Run,
  roundTrips,
} from "../routes/port.ts";
import { type Suite, suitesOf } from "../suite.ts";

type Binaries = (corpus: Corpus) => Program<Uint8Array>[];

const SEEDS = [0, 1];

const classed =
  (name: string): Binaries =>
  (corpus) =>
    corpus.realSpirv().filter(({ id }) => id.startsWith(`${name}/`));

const runsOf =
  (binaries: Binaries) =>
  (corpus: Corpus): Run[] =>
    binaries(corpus).flatMap(({ id, source }) =>
      instructionsOf(decode(source).words)
        .filter(([opcode]) => opcode === Op.EntryPoint)
        .flatMap((_, entryPoint) =>
          SEEDS.map((seed) => ({ id: `${id} ${entryPoint} ${seed}`, source, entryPoint, seed })),
        ),
    );

const portable = classed("portable");
const programs: Binaries = (corpus) => corpus.spirvPrograms();

const unmerged: Binaries = (corpus) =>
  portable(corpus).flatMap(({ id, source }) => {
    const words = withoutMerges(source);
    return words ? [{ id, source: new Uint8Array(words.buffer) }] : [];
  });

const translations = { wgsl: portsToWgsl, spirv: portsToSpirv };

export const PORTING: readonly Suite[] = [
  ...suitesOf("spirv-portable", portable, translations),
  ...suitesOf("spirv-portable", runsOf(portable), { agree: agreesWithOriginal }),
  ...suitesOf("spirv-programs", programs, translations),
  ...suitesOf("spirv-programs", runsOf(programs), { agree: agreesWithOriginal }),
  ...suitesOf("spirv-unmerged", unmerged, translations),
  ...suitesOf("spirv-unmerged", runsOf(unmerged), { agree: agreesWithOriginal }),
  ...suitesOf("spirv-doubtful", classed("doubtful"), { "wgsl-or-refusal": portsOrRefuses }),
  ...suitesOf("spirv-unportable", classed("unportable"), { "wgsl-or-refusal": portsOrRefuses }),
  ...suitesOf("spirv-traps", (corpus) => corpus.traps(".spvasm"), ASSEMBLY_EXECUTIONS),
  ...suitesOf("wgsl-traps", (corpus) => corpus.traps(".wgsl"), ROUND_TRIP_EXECUTIONS),
  ...suitesOf("wgsl-execution", (corpus) => corpus.wgslExecution(), {
    "round-trip-dawn": ROUND_TRIP_EXECUTIONS["round-trip-dawn"],
  }),
  ...suitesOf("real-wgsl", (corpus) => corpus.realWgsl(), { "round-trip": roundTrips }),
  ...suitesOf("wgsl-programs", (corpus) => corpus.wgslPrograms(), { "round-trip": roundTrips }),
];
