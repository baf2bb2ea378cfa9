/** The child process in which growth and memory are measured, so that each measurement starts with an empty heap. */
import { GCProfiler, getHeapStatistics } from "node:v8";
import { type Compiler, loadCompiler, type Shader } from "../support/compilers.ts";
import { Corpus } from "../support/corpus.ts";

export type Direction = "wgsl-to-spirv" | "wgsl-to-wgsl" | "spirv-to-wgsl";

export interface Cost {
  readonly milliseconds: number;
  /** All the bytes that one compilation allocates. */
  readonly allocated: number;
}

const ROUNDS = 3;
const SAMPLE_MILLISECONDS = 300;

const heapUsed = (): number => getHeapStatistics().used_heap_size;

function heapAfterCollecting(): number {
  (globalThis.gc as () => void)();
  return heapUsed();
}

function jobFor(compiler: Compiler, source: string, direction: Direction): () => unknown {
  const toSpirv = (): Uint32Array => compiler.compile(source, { to: "spirv" }).output;
  const input: Shader = direction === "spirv-to-wgsl" ? toSpirv() : source;
  return direction === "wgsl-to-spirv" ? toSpirv : () => compiler.compile(input, { to: "wgsl" }).output.charCodeAt(9);
}

/** `peak` is the most that the heap holds, garbage included. */
function memoryOf(job: () => unknown): { allocated: number; peak: number } {
  const start = heapAfterCollecting();
  const profiler = new GCProfiler();
  profiler.start();
  job();
  const end = heapUsed();
  const collections = profiler
    .stop()
    .statistics.map(({ beforeGC, afterGC }) => [beforeGC, afterGC].map((at) => at.heapStatistics.usedHeapSize));
  return {
    allocated: collections.reduce((sum, [before, after]) => sum + before - after, end - start),
    peak: Math.max(end, ...collections.map(([before]) => before)),
  };
}

/**
 * A mean over several runs if the job is quick, so that it pays for its share of garbage collection. None is forced:
 * that throws away compiled code, which would slow the smaller input most and flatter the ratio.
 */
function sample(job: () => unknown): number {
  const start = performance.now();
  let runs = 0;
  do {
    job();
    runs++;
  } while (performance.now() - start < SAMPLE_MILLISECONDS);
  return (performance.now() - start) / runs;
}

const PROBES = {
  /** The cost of one shape at each size. The sizes take turns, and each keeps its best sample. */
  async costs(
    compiler: Compiler,
    corpus: Corpus,
    shape: string,
    direction: Direction,
    sizes: number[],
  ): Promise<Cost[]> {
    const generate = (await corpus.shapes())[shape];
    const jobs = sizes.map((size) => jobFor(compiler, generate(size), direction));
    const rounds = Array.from({ length: ROUNDS }, () => jobs.map(sample));
    return jobs.map((job, i) => ({
      milliseconds: Math.min(...rounds.map((round) => round[i])),
      allocated: memoryOf(job).allocated,
    }));
  },

  async peak(compiler: Compiler, corpus: Corpus, shape: string, direction: Direction, size: number): Promise<number> {
    return memoryOf(jobFor(compiler, (await corpus.shapes())[shape](size), direction)).peak;
  },

  /** What the heap keeps after each thousand compilations of shaders that all differ. */
  async retained(compiler: Compiler, corpus: Corpus, thousands: number): Promise<number[]> {
    const files = corpus.realWgsl().filter(({ source }) => source.length < 16_000);
    return Array.from({ length: thousands }, (_, thousand) => {
      for (let n = thousand * 1000; n < (thousand + 1) * 1000; n += 2) {
        const extra = `struct S${n} { m${n}: array<vec2f, ${n + 1}> } var<private> v${n}: S${n};`;
        const { output } = compiler.compile(`${files[(n / 2) % files.length].source}\n${extra}`, { to: "spirv" });
        compiler.check(output);
      }
      return heapAfterCollecting();
    });
  },
};

export type Probes = typeof PROBES;

const [name, directory, ...args] = JSON.parse(process.argv[2]);
const probe = PROBES[name as keyof Probes] as (...given: unknown[]) => Promise<unknown>;
console.log(JSON.stringify(await probe(await loadCompiler("nanoshade", "built"), new Corpus(directory), ...args)));
