import type { Problem } from "./diagnostic.ts";
import type { Source } from "./source.ts";
import type { SourceIndex } from "./source-index.ts";

/** An entry in a language's own table of facts, whose key is its name. */
export interface FactEntry<Program> {
  /** Completes "the program has …". */
  readonly description: string;
  /** The name of the pass that gets rid of it, if there is one. */
  readonly removedBy?: string;
  /** Any change may bring it about, so `checkPass` asks a pass to declare it only once another has removed it. */
  readonly incidental?: boolean;
  holds(program: Program): boolean;
}

/** Something that a program may contain and that some passes cannot handle. */
export interface Fact<Program> extends FactEntry<Program> {
  readonly name: string;
  /** The family of languages whose programs it is asked of. */
  readonly family: string;
  /** The name of a wider fact, without which this one never holds. */
  readonly partOf?: string;
}

/** What the runner needs to know about the programs that pass between passes. */
export interface Language<Program> {
  readonly name: string;
  /** The facts that every pass over the language knows by name. */
  readonly facts: Readonly<Record<string, FactEntry<Program>>>;
  /** Languages of one family share the facts that are defined for it. It is the language's name, unless given. */
  readonly family?: string;
  /** What facts are asked of, if it is not the program itself. */
  forFacts?(program: Program): unknown;
  print(program: Program): string;
  /** Throws if the program breaks one of the language's invariants. */
  verify?(program: Program): void;
  /** The text or the files that the program's spans point into. */
  source?(program: Program): Source | undefined;
}

/** Names a list that passes add to and the caller reads, such as the ids given to overrides. */
export interface Ledger<Entry> {
  readonly name: string;
  /** Never set: it only carries the type. */
  readonly entry?: Entry;
}

/** What a pass is given beside its input. */
export interface Context<Options = unknown> {
  readonly options: Options;
  /**
   * The files that the spans of problems point into, which start as the `source` of the input. A front end that finds
   * more, as by `#include`, adds them here, and gives `sources.files` as the `source` of its output.
   */
  readonly sources: SourceIndex;
  /** What refusals call the language that the run leads to. */
  readonly target: string;
  /** Reports a problem and carries on. After an error, the pipeline stops when this pass returns. */
  report(problem: Problem): void;
  record<Entry>(ledger: Ledger<Entry>, entry: Entry): void;
  /** Runs another pass as a step of this one, traced and verified like any other. */
  run<In, Out>(pass: Pass<In, Out, Options>, input: In): Out;
}

/** A function from a program to a program. It never changes its input. */
export interface Pass<In, Out = In, Options = unknown> {
  readonly name: string;
  /** One line, for listings. */
  readonly summary: string;
  readonly from: Language<In>;
  readonly to: Language<Out>;
  /** Facts that must be absent from the input. */
  readonly requires: readonly string[];
  /** Facts that are absent from the output. */
  readonly removes: readonly string[];
  /** Facts that the output may have although the input did not. */
  readonly introduces: readonly string[];
  /** The facts that it knows beyond those in its languages' tables, which include all others that it names. */
  readonly facts?: readonly Fact<never>[];
  /** What refusals call the language that the program is on its way to. The last pass of a run to give one decides. */
  readonly target?: string;
  /** The passes that this one is composed of, if any. */
  readonly passes?: readonly AnyPass[];
  readonly transform: (input: In, context: Context<Options>) => Out;
}

export type AnyPass = Pass<never, unknown, never>;

/** Tells the passes among the exports of a module from the rest. */
export const isPass = (value: unknown): value is AnyPass =>
  typeof (value as AnyPass | undefined)?.transform === "function";

/** The passes that a pass is made of, at any depth. */
export const leavesOf = (pass: AnyPass): AnyPass[] => pass.passes?.flatMap(leavesOf) ?? [pass];

/** Passes that do not fit together. */
export class CompositionError extends Error {
  override readonly name = "CompositionError";
}

/** A fault in a pass, as opposed to one in the program that it was given. */
export class PassError extends Error {
  override readonly name = "PassError";
  /** The name of the pass at fault. */
  readonly pass: string;

  constructor(pass: string, message: string, options?: ErrorOptions) {
    super(`pass '${pass}' ${message}`, options);
    this.pass = pass;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
