import type { Benchmark } from "../benchmark.ts";
import { spirvToWgsl } from "../benchmarks/port-spirv.ts";

export const PORTING: readonly Benchmark[] = [spirvToWgsl];
