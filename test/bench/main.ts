import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { corpusFrom, oneOf, pick, runCommand, wholeNumber } from "../support/command.ts";
import { buildPackage, COMPILER_NAMES, loadCompiler } from "../support/compilers.ts";
import { SetupError } from "../support/oracles.ts";
import type { Benchmark, Tally } from "./benchmark.ts";
import { assembleText, disassembleWords } from "./benchmarks/assembly.ts";
import { bundleSize } from "./benchmarks/bundle.ts";
import { checkingAPass } from "./benchmarks/check-pass.ts";
import { wgslToSpirv, wgslToWgsl } from "./benchmarks/compile-wgsl.ts";
import { graphScaling } from "./benchmarks/graph-scaling.ts";
import { growth, heap } from "./benchmarks/growth.ts";
import { checkWgsl, reflectWgsl } from "./benchmarks/inspect.ts";
import { minifiedSize, minifySpeed } from "./benchmarks/minify.ts";
import { optimizeSpirv } from "./benchmarks/optimize.ts";
import { optimizedSize, optimizedWork } from "./benchmarks/optimizer-output.ts";
import { GLSL_PROCESSES } from "./benchmarks/port-glsl.ts";
import { spirvToWgsl } from "./benchmarks/port-spirv.ts";
import { PROCESSES } from "./benchmarks/processes.ts";
import { runKernels } from "./benchmarks/run-kernels.ts";
import { measure } from "./measure.ts";
import { formatMeasurement } from "./report.ts";

const BENCHMARKS: readonly (Benchmark | Tally)[] = [
  wgslToSpirv,
  wgslToWgsl,
  spirvToWgsl,
  checkWgsl,
  reflectWgsl,
  assembleText,
  disassembleWords,
  runKernels,
  checkingAPass,
  optimizeSpirv,
  optimizedSize,
  optimizedWork,
  minifySpeed,
  minifiedSize,
  ...PROCESSES,
  ...GLSL_PROCESSES,
  bundleSize,
  heap,
  growth,
  graphScaling,
];

const USAGE = `Usage: pnpm bench CORPUS_DIR [options]

  --benchmark a,b    only these: ${BENCHMARKS.map(({ name }) => name).join(", ")}
  --filter TEXT      only files whose path contains TEXT
  --worst N          list the N files with the worst ratios
  --seconds N        about how long each benchmark runs (default: 20)
  --compiler naga    time the peer against itself, to see the noise`;

const OPTIONS = {
  benchmark: { type: "string" },
  filter: { type: "string", default: "" },
  worst: { type: "string", default: "0" },
  seconds: { type: "string", default: "20" },
  compiler: { type: "string", default: "nanoshade" },
  help: { type: "boolean", default: false },
} as const;

await runCommand(async () => {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return true;
  }
  const corpus = corpusFrom(positionals, USAGE);
  const benchmarks = pick("benchmark", values.benchmark, BENCHMARKS, ({ name }) => [name]);
  const worst = wholeNumber("worst", values.worst, 0);
  const seconds = wholeNumber("seconds", values.seconds);
  const compilerName = oneOf("compiler", values.compiler, COMPILER_NAMES);
  if (compilerName === "nanoshade") buildPackage();
  const compiler = await loadCompiler(compilerName, "built");

  console.log(`${compilerName}, Node ${process.versions.node}, ${cpus()[0]?.model ?? process.arch}`);
  let allTimed = true;
  for (const benchmark of benchmarks) {
    if ("count" in benchmark) {
      console.log(`\n${benchmark.title}\n\n${await benchmark.count(corpus, values.filter, worst)}`);
      continue;
    }
    const contests = (await benchmark.contests(corpus, compiler)).filter(({ id }) => id.includes(values.filter));
    if (contests.length === 0) throw new SetupError(`No input of ${benchmark.name} matches '${values.filter}'.`);
    const measurement = measure(contests, seconds);
    console.log(`\n${benchmark.title}\n\n${formatMeasurement(measurement, worst)}`);
    if (benchmark.summary && measurement.timings.length > 0) console.log(benchmark.summary(measurement));
    allTimed &&= measurement.refusedByUs.length === 0 && measurement.timings.length > 0;
  }
  return allTimed;
});
