import type { Benchmark } from "../benchmark.ts";

export const RUNNING: readonly Benchmark[] = [];
