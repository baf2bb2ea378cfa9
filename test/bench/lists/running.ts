import type { Benchmark } from "../benchmark.ts";
import { runKernels } from "../benchmarks/run-kernels.ts";

export const RUNNING: readonly Benchmark[] = [runKernels];
