import type { Benchmark } from "../benchmark.ts";
import { graphScaling } from "../benchmarks/graph-scaling.ts";

export const CONTROL_FLOW: readonly Benchmark[] = [graphScaling];
