import type { Benchmark } from "../benchmark.ts";

export const PORTING: readonly Benchmark[] = [];
