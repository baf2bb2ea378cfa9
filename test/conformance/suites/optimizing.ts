import { optimizedSpirvAgrees, optimizedWgslAgrees } from "../routes/optimize.ts";
import { type Suite, suitesOf } from "../suite.ts";

export const OPTIMIZING: readonly Suite[] = [
  ...suitesOf("real-wgsl", (corpus) => corpus.realWgsl(), {
    "optimized-spirv-agrees": optimizedSpirvAgrees,
    "optimized-wgsl-agrees": optimizedWgslAgrees,
  }),
  ...suitesOf("spirv-portable", (corpus) => corpus.realSpirv().filter(({ id }) => id.startsWith("portable/")), {
    "optimized-spirv-agrees": optimizedSpirvAgrees,
    "optimized-wgsl-agrees": optimizedWgslAgrees,
  }),
];
