/** Runs the programs that different pipelines give on the same inputs. */
import { passes } from "@nanoshade/compiler";
import {
  type Binding,
  type Interface,
  isBuffer,
  isTexture,
  type Job,
  type Program,
  prepare,
  RunError,
} from "@nanoshade/interpreter";
import { CompileError, pipelineOf } from "@nanoshade/pipeline";
import { generateJob, type Specimen } from "@nanoshade/testing";

/** The program in a form that the interpreter takes, if its language has one. Throws `CompileError` at bad WGSL. */
export function runnableOf({
  language,
  program,
}: {
  language: { name: string };
  program: unknown;
}): Program | undefined {
  if (["Tree", "Graph", "SPIR-V"].includes(language.name)) return program as Program;
  const frontEnd = [passes.parse, passes.typecheck];
  const start = frontEnd.findIndex(({ from }) => from.name === language.name);
  return start < 0 ? undefined : pipelineOf<unknown, Program>(frontEnd.slice(start)).run(program).output;
}

/** WGSL counts the padding at the end of a structure, and SPIR-V does not. */
const SLACK_BYTES = 256;

/** Generated inputs of everyday sizes. Overrides keep their defaults, which every language agrees on, or else are 1. */
export function mildJob(program: Program, entry: Interface): Job {
  const job = generateJob(program, entry, 0, "mild");
  const bindings = job.bindings?.map((binding, i) => {
    const resource = entry.resources[i];
    if (!isBuffer(binding) || resource.kind !== "buffer" || resource.stride > 0) return binding;
    const data = new Uint8Array(binding.data.byteLength + SLACK_BYTES);
    data.set(binding.data as Uint8Array);
    return { ...binding, data };
  });
  const required = entry.overrides.filter((override) => override.required);
  return { ...job, bindings, constants: Object.fromEntries(required.map(({ key }) => [key, 1])) };
}

const keyOf = (binding: Binding): string =>
  [isBuffer(binding), isTexture(binding), binding.group, binding.binding, binding.element].join();

/** `job`, with the bindings and overrides of `own` that it lacks, such as a buffer that a pass added. */
export function completed(job: Job, own: Job): Job {
  const bindings = new Map([...(own.bindings ?? []), ...(job.bindings ?? [])].map((each) => [keyOf(each), each]));
  return {
    ...job,
    entryPoint: own.entryPoint,
    bindings: [...bindings.values()],
    constants: { ...own.constants, ...job.constants },
    immediates: job.immediates ?? own.immediates,
  };
}

export interface Executed {
  /** For each program, the instructions that it executed. Empty if no entry point could be counted. */
  readonly instructions: readonly number[];
  /** For each entry point that is not counted, the reason. */
  readonly leftOut: readonly string[];
}

function reasonFor(error: unknown): string {
  if (error instanceof RunError) return `cannot be run: ${error.reason}`;
  if (error instanceof CompileError) return `is not valid: ${error.message}`;
  throw error;
}

/** Runs each entry point of the first program, in all the programs. One counts only if it finishes in them all. */
export function countExecuted(specimens: readonly Specimen[], fuel: number): Executed {
  let instructions: number[] = [];
  const leftOut: string[] = [];
  try {
    const programs = specimens.map(runnableOf).filter((program) => program !== undefined);
    if (programs.length < specimens.length)
      return { instructions, leftOut: ["the output's language has no interpreter"] };
    const prepared = programs.map(prepare);
    for (const { name } of prepared[0].entryPoints) {
      try {
        const jobs = prepared.map((each, i) => mildJob(programs[i], each.interfaceOf(name)));
        const outcomes = prepared.map((each, i) => each.run({ ...completed(jobs[0], jobs[i]), fuel }));
        const unfinished = outcomes.find((outcome) => outcome.status !== "finished");
        if (unfinished)
          leftOut.push(
            `'${name}' ${unfinished.status === "trapped" ? `trapped: ${unfinished.message}` : "ran out of fuel"}`,
          );
        else instructions = outcomes.map((outcome, i) => (instructions[i] ?? 0) + outcome.instructions);
      } catch (error) {
        leftOut.push(`'${name}' ${reasonFor(error)}`);
      }
    }
    if (prepared[0].entryPoints.length === 0) leftOut.push("there is no entry point");
  } catch (error) {
    leftOut.push(`the output ${reasonFor(error)}`);
  }
  return { instructions, leftOut };
}
