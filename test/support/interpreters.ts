/** Runs one WGSL shader in all three interpreters, which must agree. */
import { deepStrictEqual } from "node:assert";
import { type Finished, interpret, type Job, type Outcome, type Program } from "@nanoshade/interpreter";
import { wgslToSpirv, wgslToTree } from "nanoshade";

export function inEachLanguage(source: string): { tree: Program; graph: Program; spirv: Program } {
  let graph: unknown;
  const spirv = wgslToSpirv.run(source, {
    debug: true,
    trace({ pass, output }) {
      if (pass.to.name === "Graph") graph = output;
    },
  }).output;
  return { tree: wgslToTree.run(source, {}).output, graph: graph as Program, spirv };
}

export function finished(outcome: Outcome): Finished {
  if (outcome.status !== "finished") throw new Error(`${outcome.status}: ${outcome.message}`);
  return outcome;
}

/** Gives the Tree's outcome. */
export function runEverywhere(source: string, job: Job = {}): Finished {
  const [first, ...others] = Object.values(inEachLanguage(source)).map((program) => finished(interpret(program, job)));
  const visible = ({ buffers, textures, invocations }: Finished): unknown => ({ buffers, textures, invocations });
  for (const other of others) deepStrictEqual(visible(other), visible(first));
  return first;
}

/** A job whose one buffer, at group 0 and binding 0, has these words, or this many zeros. */
export const withWords = (words: number | readonly number[], job: Job = {}): Job => ({
  ...job,
  bindings: [
    { group: 0, binding: 0, data: typeof words === "number" ? new Uint32Array(words) : Uint32Array.from(words) },
    ...(job.bindings ?? []),
  ],
});

/** The words of the first buffer. */
export const wordsOf = (outcome: Outcome): number[] => [...new Uint32Array(finished(outcome).buffers[0].data.buffer)];

/** A compute shader with the buffer `out`, whose `main` has `i`, its index in the workgroup. */
export const computing = (body: string, declarations = "", size = 1): string => `${declarations}
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) i: u32) {
${body}
}`;
