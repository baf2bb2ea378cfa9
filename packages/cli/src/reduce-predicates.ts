/** The two ways in which a user says whether a shader still fails: a command, and a module. */
import { writeFileSync } from "node:fs";
import { UsageError, wholeNumber } from "./command.ts";
import type { Format } from "./formats.ts";
import { importOwn } from "./own-module.ts";
import { argumentsFor, describeStatus, runProcess } from "./reduce-process.ts";
import { encodeOutput } from "./shaders.ts";

export type Program = string | Uint32Array;
type Predicate = (shader: Program) => Promise<boolean>;

interface CommandFlags {
  readonly match?: string;
  readonly "exit-code"?: string;
  readonly timeout?: string;
}

export const DEFAULT_TIMEOUT_SECONDS = 10;
const LONGEST_TIMEOUT_SECONDS = 2_000_000;

function patternFrom(text: string | undefined): RegExp | undefined {
  try {
    return text === undefined ? undefined : new RegExp(text, "m");
  } catch (error) {
    throw new UsageError(`--match needs a regular expression: ${(error as Error).message}`);
  }
}

/** The first shader that it is given shows how the command fails. The others must make it fail the same way. */
export function commandPredicate(
  [program, ...args]: readonly string[],
  scratch: { readonly path: string; readonly format: Format },
  flags: CommandFlags,
  signal: AbortSignal,
  say: (text: string) => void,
): Predicate {
  const pattern = patternFrom(flags.match);
  const seconds = Number(flags.timeout ?? DEFAULT_TIMEOUT_SECONDS);
  if (!(seconds > 0 && seconds <= LONGEST_TIMEOUT_SECONDS))
    throw new UsageError(`--timeout needs a number of seconds, not '${flags.timeout}'`);
  const code = wholeNumber("exit-code", flags["exit-code"], 0)?.toString();
  let wanted: string | undefined;
  return async (shader) => {
    writeFileSync(scratch.path, encodeOutput(shader, scratch.format));
    const { status, output } = await runProcess(program, argumentsFor(args, scratch.path), seconds * 1000, signal);
    const matches = pattern?.test(output) ?? true;
    if (wanted !== undefined || signal.aborted) return status === wanted && matches;
    const refusal = (problem: string): UsageError =>
      new UsageError(
        `on the original shader the command ${problem}${output && `. It printed:\n${output.slice(-2000).trimEnd()}`}`,
      );
    if (code !== undefined && status !== code) throw refusal(`${describeStatus(status)}, not with ${code}`);
    if (!matches) throw refusal(`prints nothing that matches ${pattern}`);
    if (status === "0" && code === undefined && !pattern)
      throw refusal("succeeds: if that is the sign of the fault, add --exit-code 0");
    if (status === "timeout" && flags.timeout === undefined)
      throw refusal(`takes over ${seconds} seconds: give --timeout, which also says that a hang is the fault`);
    wanted = status;
    say(`Keeping shaders on which the command ${describeStatus(status)}${pattern ? ` and prints ${pattern}` : ""}.`);
    return true;
  };
}

export async function modulePredicate(path: string): Promise<Predicate> {
  const { default: stillFails } = await importOwn(path);
  if (typeof stillFails !== "function") throw new UsageError(`the default export of ${path} is not a function`);
  let isFirst = true;
  return async (shader) => {
    // A predicate that never waits would keep Ctrl-C from being heard.
    await new Promise(setImmediate);
    let fails: boolean;
    try {
      fails = Boolean(await stillFails(shader));
    } catch (error) {
      if (!isFirst) return false;
      throw new UsageError(`${path} throws on the original shader: ${error instanceof Error ? error.message : error}`);
    }
    if (isFirst && !fails) throw new UsageError(`${path} gives false for the original shader`);
    isFirst = false;
    return fails;
  };
}
