/** Counts the instructions that `optimize` leaves, and that its output executes, beside those of `spirv-opt -O`. */
import { parseArgs } from "node:util";
import { prepare } from "@nanoshade/interpreter";
import { Op } from "@nanoshade/spirv";
import { wgslToSpirv, wgslToSpirvOptimized } from "nanoshade";
import { corpusFrom, formatTable, runCommand, showProgress, wholeNumber } from "../support/command.ts";
import { finishedRuns, runAgain } from "../support/optimizing.ts";
import { openSpirvOpt } from "../support/spirv-opt.ts";
import { instructionsOf } from "../support/spirv-words.ts";

const USAGE = `Usage: pnpm bench:optimizer CORPUS_DIR [options]

  --filter TEXT    only files whose path contains TEXT
  --worst N        list the N files with the worst ratios`;

const OPTIONS = {
  filter: { type: "string", default: "" },
  worst: { type: "string", default: "0" },
  help: { type: "boolean", default: false },
} as const;

/** Counts for one file: with no optimizer, with ours, and with spirv-opt. */
interface Counts {
  readonly id: string;
  readonly counts: readonly number[];
}

/** From each function's first label to its last terminator. */
function bodyInstructions(words: Uint32Array): number {
  const opcodes = instructionsOf(words).map(([opcode]) => opcode);
  const framing: readonly number[] = [Op.Function, Op.FunctionParameter, Op.FunctionEnd];
  const start = opcodes.indexOf(Op.Function);
  return start < 0 ? 0 : opcodes.slice(start).filter((opcode) => !framing.includes(opcode)).length;
}

/** Summed over one run of each entry point, the same for every module. A run counts only if they all finish it. */
function executedInstructions(modules: readonly Uint32Array[]): number[] {
  const [plain, ...others] = modules.map(prepare);
  const totals = modules.map(() => 0);
  for (const { name } of plain.entryPoints) {
    for (const run of finishedRuns(modules[0], plain, name, 1)) {
      const outcomes = [run.outcome, ...others.map((each) => runAgain(each, run))];
      if (outcomes.some(({ status }) => status !== "finished")) continue;
      for (const [i, { instructions }] of outcomes.entries()) totals[i] += instructions;
    }
  }
  return totals;
}

function report(title: string, all: readonly Counts[], worst: number): string {
  const files = all.filter(({ counts }) => counts.every((count) => count > 0));
  const ratioOf = ({ counts }: Counts, side: number): number => counts[side] / counts[2];
  const mean = (side: number): string =>
    Math.exp(files.reduce((sum, file) => sum + Math.log(ratioOf(file, side)), 0) / files.length).toFixed(3);
  const rows = files
    .toSorted((a, b) => ratioOf(b, 1) - ratioOf(a, 1))
    .slice(0, worst)
    .map(({ id, counts }) => [id, ...counts]);
  return [
    `${title}, over spirv-opt -O's (geometric mean of ${files.length} of ${all.length} files)`,
    `  unoptimized ${mean(0)}, optimized ${mean(1)}`,
    ...(worst > 0 ? [formatTable([["worst files", "unoptimized", "ours", "spirv-opt"], ...rows])] : []),
  ].join("\n");
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return true;
  }
  const files = corpusFrom(positionals, USAGE)
    .realWgsl()
    .filter(({ id }) => id.includes(values.filter));
  const worst = wholeNumber("worst", values.worst, 0);
  const spirvOpt = openSpirvOpt();
  const sizes: Counts[] = [];
  const runs: Counts[] = [];
  for (const { id, source } of files) {
    showProgress(id);
    const plain = wgslToSpirv.run(source).output;
    const modules = [plain, wgslToSpirvOptimized.run(source).output, spirvOpt(plain)];
    sizes.push({ id, counts: modules.map(bodyInstructions) });
    runs.push({ id, counts: executedInstructions(modules) });
  }
  showProgress("");
  console.log(
    `${report("Instructions in function bodies", sizes, worst)}\n\n${report("Instructions executed", runs, worst)}`,
  );
  return files.length > 0;
});
