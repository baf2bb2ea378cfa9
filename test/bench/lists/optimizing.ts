import type { Benchmark, Tally } from "../benchmark.ts";
import { minifiedSize, minifySpeed } from "../benchmarks/minify.ts";
import { optimizeSpirv } from "../benchmarks/optimize.ts";
import { optimizedSize, optimizedWork } from "../benchmarks/optimizer-output.ts";

export const OPTIMIZING: readonly (Benchmark | Tally)[] = [
  optimizeSpirv,
  optimizedSize,
  optimizedWork,
  minifySpeed,
  minifiedSize,
];
