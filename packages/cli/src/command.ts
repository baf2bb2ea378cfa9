import { type ParseArgsConfig, parseArgs } from "node:util";
import { UsageError } from "@nanoshade/files";

/** What a command reads from and writes to, so that tests can stand in for a terminal. */
export interface Terminal {
  readStdin(): Promise<Uint8Array>;
  out(data: string | Uint8Array): void;
  err(text: string): void;
  /** Whether a person is looking at standard output, and whether to colour standard error. */
  readonly interactive: boolean;
  readonly color: boolean;
}

export const ExitCode = { Success: 0, InvalidShader: 1, Usage: 2, FaultInPass: 3 } as const;

export interface Command {
  /** The text of `--help`. */
  readonly usage: string;
  /** Gives an `ExitCode`. */
  run(args: readonly string[], terminal: Terminal): Promise<number>;
}

export { UsageError };

type Flag = NonNullable<ParseArgsConfig["options"]>[string] & {
  /** The value of a flag that is given with none. */
  readonly alone?: string;
};
type Flags = Record<string, Flag>;
type Parsed<F extends Flags> = ReturnType<typeof parseArgs<{ options: F; allowPositionals: true }>>;

export type FlagValues<F extends Flags> = Parsed<F>["values"];

/** Names with commas between them, as opposed to a flag or a file with an extension. */
const NAMES = /^\w[\w, -]*$/;

/** Gives each flag that stands alone its value, since `parseArgs` has no optional ones. */
function withValues(args: readonly string[], options: Flags): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return args.map((arg, i) => {
    const alone = i < end && arg.startsWith("--") ? options[arg.slice(2)]?.alone : undefined;
    return alone === undefined || NAMES.test(args[i + 1] ?? "") ? arg : `${arg}=${alone}`;
  });
}

export function parseFlags<const F extends Flags>(args: readonly string[], options: F): Parsed<F> {
  try {
    return parseArgs({ args: withValues(args, options), options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(/\.\s/)[0]}: see --help`);
  }
}

export function oneOf<Choice extends string>(
  flag: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  if (value === undefined || choices.includes(value as Choice)) return value as Choice | undefined;
  throw new UsageError(`--${flag} must be one of ${choices.join(", ")}, not '${value}'`);
}

export function wholeNumber(
  flag: string,
  text: string | undefined,
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): number | undefined {
  if (text === undefined) return undefined;
  const number = text.trim() === "" ? Number.NaN : Number(text);
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  const range = number > most ? `at most ${most}` : `at least ${least}`;
  throw new UsageError(`--${flag} needs a whole number of ${range}, not '${text}'`);
}

export const listOf = (text: string): string[] =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
