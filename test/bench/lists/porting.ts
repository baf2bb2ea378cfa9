import type { Benchmark } from "../benchmark.ts";
import { assembleText, disassembleWords } from "../benchmarks/assembly.ts";
import { spirvToWgsl } from "../benchmarks/port-spirv.ts";

export const PORTING: readonly Benchmark[] = [spirvToWgsl, assembleText, disassembleWords];
