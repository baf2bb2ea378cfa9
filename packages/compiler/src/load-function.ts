import { Callable, isRecord, type Job, type PlainValue, type Report, RunError } from "@nanoshade/interpreter";
import type { Graph, Tree } from "@nanoshade/ir";
import { isSource, type KeysOf, pipelineOf, requireKnownKeys, type Source, suggestion } from "@nanoshade/pipeline";
import type { AnyLanguage, Choice } from "@nanoshade/routes";
import { wgslToTree } from "@nanoshade/wgsl";
import { request } from "./languages.ts";
import { readingAsWritten, readPorted } from "./read-ported.ts";
import { writeBack } from "./write-back.ts";

/** What `loadFunction` takes. `variables`, `bindings` and `immediates` are read again at each call. */
export interface FunctionOptions extends Pick<Job, "constants" | "bindings" | "immediates" | "fuel"> {
  /**
   * The module's variables and buffers as plain values, by name. Each call writes back to this object what it left in
   * them. A variable that is left out starts afresh at each call, and one that is `undefined` does so the first time.
   */
  readonly variables?: Record<string, unknown>;
}

/** A function of a shader. A pointer is passed as `{ value }`, and the call writes back to that object. */
export interface LoadedFunction<Result = PlainValue> {
  (...args: unknown[]): Result;
  /** What the last call did that WGSL leaves open, such as an index out of bounds. */
  readonly reports: readonly Report[];
  /** Whether the last call discarded its fragment. It then gave nothing, and wrote back only buffers. */
  readonly discarded: boolean;
}

const OPTIONS: KeysOf<FunctionOptions> = {
  constants: true,
  variables: true,
  bindings: true,
  immediates: true,
  fuel: true,
};

/** The options that are not those of a call say how to read the text. */
function moduleIn(text: unknown, options: FunctionOptions & Choice): Tree {
  const others = Object.fromEntries(Object.entries(options).filter(([key]) => !Object.hasOwn(OPTIONS, key)));
  const { from } = request(text, others, "loadFunction");
  const reading = readingAsWritten(from);
  return (reading ? pipelineOf<unknown, Tree>([reading]).run(text, others) : readPorted(text, from, others)).output;
}

function moduleOf(program: Source | Tree | Graph, options: FunctionOptions & Choice): Tree | Graph {
  if (Object(options).from !== undefined) return moduleIn(program, options);
  requireKnownKeys(options, { ...OPTIONS, from: true }, "loadFunction");
  if (isSource(program)) return wgslToTree.run(program, {}).output;
  if (program?.language === "tree" || program?.language === "graph") return program;
  throw new TypeError("loadFunction needs WGSL text, a Tree or a Graph: 'spirvToTree' reads SPIR-V");
}

function requireKnownConstants({ overrides }: Tree | Graph, constants: object): void {
  const keys = overrides.flatMap(({ name, id, derived }) => (derived ? [] : id === undefined ? name : [name, `${id}`]));
  const unknown = Object.keys(constants).find((key) => !keys.includes(key));
  if (unknown === undefined) return;
  const hint = suggestion(unknown, keys) || `: the module has ${keys.join(", ") || "none"}`;
  throw new RunError("override", `there is no override '${unknown}'${hint}`);
}

/**
 * Makes any function of a shader into one that JavaScript can call, on the CPU, with numbers, booleans, lists and
 * objects. Throws `CompileError` if the shader is not valid, and `RunError` if it has no such function. A call throws
 * `RunError` if its arguments do not fit, or if it does not finish. With `from`, it also takes that language's options.
 */
export function loadFunction<Result = PlainValue>(
  program: Source | Tree | Graph,
  name: string,
  options?: FunctionOptions,
): LoadedFunction<Result>;
export function loadFunction<Result = PlainValue>(
  source: Source,
  name: string,
  options: FunctionOptions & { readonly from: AnyLanguage; readonly [option: string]: unknown },
): LoadedFunction<Result>;
export function loadFunction<Result>(
  program: Source | Tree | Graph,
  name: string,
  options: FunctionOptions & Choice = {},
): LoadedFunction<Result> {
  const module = moduleOf(program, options);
  requireKnownConstants(module, options.constants ?? {});
  const callable = new Callable(module, name, options.constants);
  const call = (...args: unknown[]): Result => {
    const { result, pointees, variables, discarded, outcome, bindings } = callable.call(args, options);
    for (const [i, arg] of args.entries()) if (pointees[i] !== undefined && isRecord(arg)) arg.value = pointees[i];
    Object.assign(options.variables ?? {}, variables);
    writeBack({ bindings }, outcome);
    Object.assign(call, { reports: outcome.reports, discarded });
    return result as Result;
  };
  return Object.assign(call, { reports: [], discarded: false });
}
