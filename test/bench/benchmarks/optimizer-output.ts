import { prepare } from "@nanoshade/interpreter";
import { Op } from "@nanoshade/spirv-format";
import type * as Library from "nanoshade";
import { finishedRuns, runAgain } from "../../support/optimizing.ts";
import { openSpirvOpt } from "../../support/spirv-opt.ts";
import { instructionsOf } from "../../support/spirv-words.ts";
import { tallyOfRealWgsl } from "../tally.ts";

/** From each function's first label to its last terminator. */
function bodyInstructions(words: Uint32Array): number {
  const opcodes = instructionsOf(words).map(([opcode]) => opcode);
  const framing: readonly number[] = [Op.Function, Op.FunctionParameter, Op.FunctionEnd];
  const start = opcodes.indexOf(Op.Function);
  return start < 0 ? 0 : opcodes.slice(start).filter((opcode) => !framing.includes(opcode)).length;
}

/** Summed over one run of each entry point, the same for every module. A run counts only if they all finish it. */
function executedInstructions(modules: readonly Uint32Array[]): number[] {
  const [plain, ...others] = modules.map((words) => prepare(words));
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

const SIDES = ["unoptimized", "optimized", "spirv-opt -O"];

/** Gives what makes a module for each of the sides. */
function openSides(compile: typeof Library.compile): (source: string) => Uint32Array[] {
  const spirvOpt = openSpirvOpt();
  return (source) => {
    const [plain, optimized] = [false, true].map((optimize) => compile(source, { to: "spirv", optimize }).output);
    return [plain, optimized, spirvOpt(plain)];
  };
}

export const optimizedSize = tallyOfRealWgsl({
  name: "optimize-size",
  title: "Instructions in the function bodies of real/wgsl, against spirv-opt -O on our unoptimized SPIR-V",
  sides: SIDES,
  open({ compile }) {
    const modulesOf = openSides(compile);
    return (source) => modulesOf(source).map(bodyInstructions);
  },
});

export const optimizedWork = tallyOfRealWgsl({
  name: "optimize-work",
  title: "Instructions that real/wgsl executes in the interpreter, against spirv-opt -O on our unoptimized SPIR-V",
  sides: SIDES,
  open({ compile }) {
    const modulesOf = openSides(compile);
    return (source) => executedInstructions(modulesOf(source));
  },
});
