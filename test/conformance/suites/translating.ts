import { assemblesAndRuns, assemblyRoundTrips } from "../routes/assembler.ts";
import { sameVerdict } from "../routes/check.ts";
import { spirvOnLavapipe, wgslOnDawn } from "../routes/execute.ts";
import { minifiedKeepsNames, structsRoundTrip } from "../routes/hosts.ts";
import { agreesWithDawn, mutationsOf } from "../routes/mutations.ts";
import { pipelinesAgree } from "../routes/pipelines.ts";
import { layoutsSuitDawn } from "../routes/reflect.ts";
import { toSpirv, toWgsl } from "../routes/translate.ts";
import { type Suite, suitesOf } from "../suite.ts";

const translations = { spirv: toSpirv, wgsl: toWgsl };
const executions = { lavapipe: spirvOnLavapipe, dawn: wgslOnDawn };

export const TRANSLATING: readonly Suite[] = [
  ...suitesOf("real-wgsl", (corpus) => corpus.realWgsl(), {
    ...translations,
    reflect: layoutsSuitDawn,
    pipelines: pipelinesAgree,
    writers: structsRoundTrip,
    "kept-names": minifiedKeepsNames,
  }),
  ...suitesOf("wgsl-programs", (corpus) => corpus.wgslPrograms(), translations),
  ...suitesOf("wgsl-validation", (corpus) => corpus.wgslValidation(), { check: sameVerdict }),
  ...suitesOf("wgsl-mutations", mutationsOf, { dawn: agreesWithDawn }),
  ...suitesOf("wgsl-traps", (corpus) => corpus.traps(".wgsl"), executions),
  ...suitesOf("wgsl-execution", (corpus) => corpus.wgslExecution(), executions),
  ...suitesOf("real-spirv", (corpus) => corpus.realSpirv(), { assembler: assemblyRoundTrips }),
  ...suitesOf("spirv-programs", (corpus) => corpus.spirvPrograms(), { assembler: assemblyRoundTrips }),
  ...suitesOf("spirv-traps", (corpus) => corpus.traps(".spvasm"), { assembler: assemblesAndRuns }),
];
