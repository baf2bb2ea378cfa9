import type { Benchmark } from "../benchmark.ts";

export const OPTIMIZING: readonly Benchmark[] = [];
