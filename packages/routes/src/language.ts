/** A language that shaders are written in: a front end, a back end, or both. */

import type { Prepared, Program } from "@nanoshade/interpreter";
import type { ByStage, Graph, Tree } from "@nanoshade/ir";
import type { AnyPass, Diagnostic, Language, OptionRules, Pass, RunResult } from "@nanoshade/pipeline";
import type { CommonOptions } from "./options.ts";

/** A pass, whatever options it reads. Every pass of a route is given all of the caller's options. */
type Step<In, Out> = Pass<In, Out, never>;

/** How a language is read. */
export interface FrontEnd<Source, Findings = unknown> {
  /** Reads and checks a shader. */
  readonly read: Step<Source, Tree> | Step<Source, Graph>;
  /** Reads a shader for each stage, in the light of the others. Without it, stages cannot be linked. */
  readonly readStages?: Step<ByStage<Source>, ByStage<Tree>> | Step<ByStage<Source>, ByStage<Graph>>;
  /** Removes the constructs that only this language has, on the way to any other. */
  readonly lower?: Step<Tree, Tree>;
  /** What a shader is given as. It is a string, unless this says otherwise. */
  readonly input?: InputKind;
  /**
   * `read` gives only what WebGPU would accept, with inputs as parameters, buffers in the natural layout, and uniformity
   * checked. No back end's `legalize` is then run.
   */
  readonly isStrict?: boolean;
  /** `read` gives overrides the values in the option `constants` by itself. */
  readonly setsConstants?: boolean;
  /** Makes fields that `compile` adds to the result of any back end, from what the passes recorded for the host. */
  result?(run: RunResult<unknown>): Findings;
}

export interface InputKind {
  /** Completes "a shader must be …". */
  readonly description: string;
  fits(input: unknown): boolean;
  /** Throws a `TypeError` if an input that fits is still malformed. */
  require?(input: unknown): void;
}

/** The passes that write a language, in the order in which they run. Only `write` is needed. */
export interface Writing<Output> {
  /** Structures what a front end gave as a Graph. Unless given, it is `graphToTree`. */
  readonly fromGraph?: Step<Graph, Tree>;
  /** Rewrites or refuses what this language does not allow, after a front end that is not strict. */
  readonly legalize?: Step<Tree, Tree>;
  /** Runs for the option `optimize`, if `write` takes a Tree. Unless given, it is `optimizeThroughGraph`. */
  readonly optimize?: Step<Tree, Tree>;
  /** Removes what `write` cannot take. */
  readonly lower?: Step<Tree, Tree>;
  /** If it takes a Graph, `linearize` comes before it, or `optimize` for that option. */
  readonly write: Step<Tree, Output> | Step<Graph, Output>;
  /** Stands in for `write`, for the option `minify`. */
  readonly minify?: Step<Tree, Output> | Step<Graph, Output>;
}

/** What `compile` gives for any language. */
export interface CompileResult<Output> {
  readonly output: Output;
  /** Warnings and information. */
  readonly diagnostics: Diagnostic[];
}

/** How a run came about. */
export interface Circumstances<Options> {
  readonly options: Options & CommonOptions;
  readonly isLinked: boolean;
  readonly isLegalized: boolean;
}

/** How a language is written. */
export interface BackEnd<Output, Options = unknown, Result = CompileResult<Output>> extends Writing<Output> {
  /** The passes that differ for stages that are given together. Without it, stages cannot be linked. */
  readonly linked?: Partial<Writing<Output>>;
  /** Makes what `compile` gives, with whatever the passes recorded for the host. */
  result?(run: RunResult<Output>, circumstances: Circumstances<Options>): Result;
}

/** What `defineLanguage` takes. */
export interface LanguageDefinition<Source, Options, Result, Findings = unknown> {
  /** What its passes give as their `from` and `to`. */
  readonly programs: Language<Source>;
  /** How the names of its files end, such as ".wgsl". */
  readonly extensions?: readonly string[];
  /** The extension that shows each stage, for a language whose text does not say its stage. */
  readonly stageExtensions?: ByStage<string>;
  readonly frontEnd?: FrontEnd<Source, Findings>;
  readonly backEnd?: BackEnd<Source, Options, Result>;
  /** The options that its passes read. `compile` refuses any that no language has. */
  readonly options?: OptionRules<Options>;
  /** How `checkPass` runs one of its programs. Unless given, it runs what the front end makes of it. */
  runnable?(program: Source): Program | Prepared;
}

/** A language that `compile` can take as `from` or `to`, and `checkPass` among its `languages`. */
export interface ShaderLanguage<Source = unknown, Options = unknown, Result = CompileResult<Source>, Findings = unknown>
  extends Language<Source>,
    Omit<LanguageDefinition<Source, Options, Result, Findings>, "programs"> {
  /** What options and the command line call it: its name in lower case, with only letters and digits. */
  readonly id: string;
}

/** A language of which only the name and the passes matter. */
export interface AnyLanguage extends Language<never> {
  readonly id: string;
  readonly extensions?: readonly string[];
  readonly stageExtensions?: ByStage<string>;
  readonly frontEnd?: Omit<FrontEnd<never>, "read" | "readStages"> & {
    readonly read: AnyPass;
    readonly readStages?: AnyPass;
  };
  readonly backEnd?: AnyWriting & {
    readonly linked?: Partial<AnyWriting>;
    result?(run: never, circumstances: never): unknown;
  };
  readonly options?: object;
  runnable?(program: never): Program | Prepared;
}

type AnyWriting = { readonly [Key in keyof Writing<unknown>]: AnyPass };

export const TEXT: InputKind = { description: "a string", fits: (input) => typeof input === "string" };

export const isLanguage = (value: unknown): value is AnyLanguage =>
  typeof (value as AnyLanguage | undefined)?.id === "string" && typeof (value as AnyLanguage).print === "function";
