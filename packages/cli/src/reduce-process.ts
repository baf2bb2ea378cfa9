/** Asks a user's command whether a shader still shows a fault. */
import { spawn } from "node:child_process";
import { UsageError } from "./command.ts";

export interface Ending {
  /** An exit code, the name of a signal, or "timeout". */
  readonly status: string;
  /** The end of standard output and standard error together. */
  readonly output: string;
}

const PLACEHOLDER = "{}";
const MOST_OUTPUT = 1 << 24;

/** The arguments with the file's path for each `{}`, or else after them all. */
export function argumentsFor(args: readonly string[], path: string): string[] {
  if (!args.some((arg) => arg.includes(PLACEHOLDER))) return [...args, path];
  return args.map((arg) => arg.replaceAll(PLACEHOLDER, () => path));
}

/** Runs a program without a shell. When it ends, times out or is aborted, whatever it started is ended too. */
export function runProcess(
  program: string,
  args: readonly string[],
  timeout: number,
  signal: AbortSignal,
): Promise<Ending> {
  return new Promise((resolve, reject) => {
    const hasGroups = process.platform !== "win32";
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], detached: hasGroups });
    let output = "";
    let cutShort: string | undefined;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        if (output.length > 2 * MOST_OUTPUT) output = output.slice(-MOST_OUTPUT);
      });
    }
    const endAll = (): void => {
      try {
        if (hasGroups && child.pid) process.kill(-child.pid, "SIGKILL");
        else child.kill("SIGKILL");
      } catch {
        // They have all ended already.
      }
    };
    const stop = (reason: string): void => {
      if (child.exitCode === null && child.signalCode === null) cutShort = reason;
      endAll();
      // A process that left the group may hold these open.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const onAbort = (): void => stop("interrupted");
    const timer = setTimeout(stop, timeout, "timeout");
    signal.addEventListener("abort", onAbort);
    child.on("exit", endAll);
    child.on("error", (error: NodeJS.ErrnoException) => {
      const hint = /\s/.test(program) ? ": give each argument by itself, since no shell is used" : "";
      reject(new UsageError(`cannot run '${program}' (${error.code === "ENOENT" ? "not found" : error.code})${hint}`));
    });
    child.on("close", (code, signalName) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", onAbort);
      resolve({ status: cutShort ?? signalName ?? String(code), output });
    });
  });
}

export function describeStatus(status: string): string {
  if (status === "timeout") return "times out";
  return /^\d/.test(status) ? `exits with ${status}` : `is ended by ${status}`;
}
