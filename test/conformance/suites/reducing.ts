import { findsCrash, findsMiscompilation, findsOpcode } from "../routes/reduce.ts";
import { type Suite, suitesOf } from "../suite.ts";

const LARGE_BYTES = 100_000;

export const REDUCING: readonly Suite[] = [
  ...suitesOf("large-wgsl", (corpus) => corpus.realWgsl().filter(({ source }) => source.length >= LARGE_BYTES), {
    "reduce-crash": findsCrash,
    "reduce-miscompilation": findsMiscompilation,
  }),
  ...suitesOf("real-spirv", (corpus) => corpus.realSpirv(), { reduce: findsOpcode }),
];
