import { describePlace } from "@nanoshade/pipeline";
import type { Slot, TextureBinding } from "./job.ts";
import type { TraceEntry } from "./machine/recorder.ts";
import type { Observations } from "./probe.ts";

/** Where in a program something happened. `line` and `column` are 0 if the program does not say. */
export interface Site {
  /** It is there only if the source was a list of files, or if the lines of a SPIR-V module are in several. */
  readonly file?: string;
  readonly line: number;
  readonly column: number;
  /** In SPIR-V, the position of the instruction's first word. */
  readonly word?: number;
}

/**
 * Things whose result WGSL leaves open, so that a GPU, or a correct pass, may give another than ours.
 *
 * | kind | what happened | what the interpreter did |
 * |---|---|---|
 * | `out-of-bounds` | a guarded index or texel address was out of range | clamped it, or dropped a texture store |
 * | `invalid-view` | a view did not fit in its buffer | gave it spare memory |
 * | `non-finite` | arithmetic met or made a NaN or an infinity, or left a function's domain | followed IEEE 754 |
 * | `subnormal` | arithmetic met or made a number that a GPU may flush to zero | kept it |
 * | `inactive-invocation` | a value came from an invocation that was absent, or only a helper | took zero if absent |
 * | `data-race` | two invocations touched one location, unordered, and one wrote | ran them in order |
 */
export type ReportKind =
  "out-of-bounds" | "invalid-view" | "non-finite" | "subnormal" | "inactive-invocation" | "data-race";

/** Something that WGSL leaves open, and where it happened. */
export interface Report extends Site {
  readonly kind: ReportKind;
  /** Describes the first time that it happened here. */
  readonly message: string;
  readonly count: number;
  /** For a race, the earlier access. */
  readonly other?: Site;
}

/**
 * The components of each output, under its location ("0"), its location and blend source ("0.1" for the second
 * source), or its WGSL builtin name. A component that was never written is `null`, and an output with none written is
 * left out.
 */
export type StageOutputs = Readonly<Record<string, readonly (number | null)[]>>;

/** What one vertex or fragment gave. */
export interface InvocationResult {
  readonly discarded: boolean;
  /** Empty if it was discarded. */
  readonly outputs: StageOutputs;
  /** With a probe's `latitude`: how far each component may be off, and whether it may be discarded or not. */
  readonly leeway?: { readonly outputs: StageOutputs; readonly isFateOpen: boolean };
}

export interface BufferResult extends Slot {
  readonly data: Uint8Array;
  /** With a probe's `latitude`: for each two bytes, how far the scalar there may be off. Infinity allows anything. */
  readonly leeway?: Float64Array;
}

export interface TextureResult extends TextureBinding {
  /** As a buffer's, for each texel. */
  readonly leeway?: Float64Array;
}

interface Ending {
  /** Instructions executed. Most work on one scalar. Counts can be compared only within one language. */
  readonly instructions: number;
  /** One for each kind and place, in the order that they first happened. */
  readonly reports: readonly Report[];
  /** If the job has a `trace`: what that invocation computed, in order. */
  readonly trace?: readonly TraceEntry[];
  /** If the job has a `probe`. */
  readonly observed?: Observations;
}

export interface Finished extends Ending {
  readonly status: "finished";
  /** Every buffer of the job, in its order. One that cannot be written shares the job's memory. */
  readonly buffers: readonly BufferResult[];
  /** Every texture of the job, likewise. */
  readonly textures: readonly TextureResult[];
  /** One for each of the job's vertices or fragments. */
  readonly invocations: readonly InvocationResult[];
}

/** Says nothing about what the program would have done. */
export interface OutOfFuel extends Ending, Site {
  readonly status: "out-of-fuel";
  readonly message: string;
}

/**
 * Undefined behaviour: an unguarded operation out of range, a barrier that not all invocations reach, or an
 * unspecified value that decides a branch or an address or is written to a buffer or a texture.
 */
export interface Trapped extends Ending, Site {
  readonly status: "trapped";
  readonly message: string;
}

/** How a run ended: `status` tells which way. */
export type Outcome = Finished | OutOfFuel | Trapped;

/** The kinds of `RunError`. */
export type RunErrorCode =
  | "entry-point"
  | "function"
  | "argument"
  | "override"
  | "binding"
  | "job"
  | "limit"
  | "unsupported"
  | "malformed"
  | "out-of-fuel"
  | "trapped";

/** A program cannot be run on a job. `run` also throws it when a run does not finish. */
export class RunError extends Error implements Site {
  readonly code: RunErrorCode;
  declare readonly file?: string;
  readonly line: number;
  readonly column: number;
  /** The message without its place. */
  readonly reason: string;
  /** If a run with `trace` did not finish: what that invocation had computed. */
  declare readonly trace?: readonly TraceEntry[];

  constructor(code: RunErrorCode, message: string, { file, line, column, word }: Site = { line: 0, column: 0 }) {
    const reason = word === undefined ? message : `${message}, at word ${word}`;
    super(line ? `${describePlace({ file, line, column })}: ${reason}` : reason);
    this.reason = reason;
    this.name = "RunError";
    this.code = code;
    if (file !== undefined) this.file = file;
    this.line = line;
    this.column = column;
  }
}
