import type { Benchmark } from "../benchmark.ts";

export const GENERATED: readonly Benchmark[] = [];
