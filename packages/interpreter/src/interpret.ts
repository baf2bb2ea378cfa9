import type { Graph, Stage, Tree } from "@nanoshade/ir";
import type { Interface } from "./interface.ts";
import type { Job } from "./job.ts";
import { type Outcome, RunError } from "./outcome.ts";

export type Program = Tree | Graph | Uint32Array;

/** A program that is ready for any number of jobs. */
export interface Prepared {
  readonly entryPoints: readonly { readonly name: string; readonly stage: Stage }[];
  interfaceOf(entryPoint?: string): Interface;
  /** Throws `RunError` if the job does not fit the program. */
  run(job: Job): Outcome;
}

export function prepare(_program: Program): Prepared {
  throw new RunError("unsupported", "no language can be interpreted yet");
}

export const interpret = (program: Program, job: Job): Outcome => prepare(program).run(job);
