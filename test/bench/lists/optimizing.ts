import type { Benchmark } from "../benchmark.ts";
import { optimizeSpirv } from "../benchmarks/optimize.ts";

export const OPTIMIZING: readonly Benchmark[] = [optimizeSpirv];
