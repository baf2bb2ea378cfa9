import type * as Passes from "nanoshade/passes";
import type * as Testing from "nanoshade/testing";
import { importEntry } from "../../support/compilers.ts";
import type { Benchmark } from "../benchmark.ts";
import type { Measurement } from "../measure.ts";

const PROGRAMS = 100;
const BATCHES = 10;

/** Over all the time that was spent, pauses included. */
function summary({ timings }: Measurement): string {
  const samples = timings.flatMap(({ ours }) => ours);
  const seconds = samples.reduce((sum, milliseconds) => sum + milliseconds, 0) / 1000;
  return `checkPass: ${Math.round((samples.length * PROGRAMS) / seconds)} programs a second`;
}

export const checkingAPass: Benchmark = {
  name: "check-pass",
  title: `checkPass on lower-short-circuit, ${PROGRAMS} programs at a time, against only generating and compiling them`,
  summary,
  async contests(_, compiler) {
    const { checkPass, generateWgsl } = await importEntry<typeof Testing>("testing", "built");
    const { lowerShortCircuit } = await importEntry<typeof Passes>("passes", "built");
    return Array.from({ length: BATCHES }, (_, batch) => {
      const seed = batch * PROGRAMS;
      const generate = (): string[] => Array.from({ length: PROGRAMS }, (_, i) => generateWgsl(seed + i));
      return {
        id: `seeds ${seed}..${seed + PROGRAMS}`,
        bytes: generate().join("").length,
        ours: () => checkPass(lowerShortCircuit, { seed, runs: PROGRAMS, effort: 0 }),
        peer: () => generate().map((source) => compiler.compile(source, { to: "spirv" })),
      };
    });
  },
};
