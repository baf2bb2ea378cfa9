import type { Corpus } from "../../support/corpus.ts";
import { AGREEMENTS } from "../routes/optimize.ts";
import { type Suite, suitesOf } from "../suite.ts";

const portable = (corpus: Corpus) => corpus.realSpirv().filter(({ id }) => id.startsWith("portable/"));

export const OPTIMIZING: readonly Suite[] = [
  ...suitesOf("real-wgsl", (corpus) => corpus.realWgsl(), AGREEMENTS),
  ...suitesOf("spirv-portable", portable, AGREEMENTS),
];
