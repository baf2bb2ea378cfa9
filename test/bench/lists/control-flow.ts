import type { Benchmark } from "../benchmark.ts";

export const CONTROL_FLOW: readonly Benchmark[] = [];
