import type { Benchmark } from "../benchmark.ts";
import { checkingAPass } from "../benchmarks/check-pass.ts";

export const GENERATED: readonly Benchmark[] = [checkingAPass];
