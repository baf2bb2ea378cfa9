import { type ChildProcess, fork, type Serializable } from "node:child_process";
import { REPOSITORY_ROOT, SetupError } from "../support/oracles.ts";

export interface FailureReport {
  readonly message: string;
  readonly detail: string;
}

/** What a worker sends: once, empty, when it is ready, and then once for each request. */
export interface Reply {
  readonly failure?: FailureReport;
  /** The process must not be used again. */
  readonly tainted?: boolean;
  /** No case can run until the user has put this right. */
  readonly setupError?: string;
}

const START_SECONDS = 60;
const PRINTED_KEPT = 2000;

/** Runs requests one at a time in a child process, and starts another after a crash or a hang. */
export class Sandbox {
  private readonly script: URL;
  private readonly args: readonly string[];
  private readonly timeoutSeconds: number;
  private child: ChildProcess | undefined;
  private printed = "";

  constructor(script: URL, args: readonly string[], timeoutSeconds: number) {
    this.script = script;
    this.args = args;
    this.timeoutSeconds = timeoutSeconds;
  }

  async run(request: Serializable): Promise<FailureReport | undefined> {
    const child = this.child ?? (await this.start());
    this.printed = "";
    // If this fails the child has died, which its "close" event reports.
    child.send(request, () => {});
    const { failure, tainted, setupError } = await this.nextReply(child, this.timeoutSeconds);
    if (tainted) this.close();
    if (setupError) throw new SetupError(setupError);
    return failure;
  }

  close(): void {
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }

  private async start(): Promise<ChildProcess> {
    const child = fork(this.script, this.args, {
      cwd: REPOSITORY_ROOT,
      execArgv: ["--import", "tsx"],
      serialization: "advanced",
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    this.child = child;
    // Dawn logs every warning, so what a worker prints is shown only to explain a crash or a hang.
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk) => {
        this.printed = (this.printed + chunk).slice(-PRINTED_KEPT);
      });
    }
    child.once("close", () => {
      if (this.child === child) this.child = undefined;
    });
    const { failure } = await this.nextReply(child, START_SECONDS);
    if (!failure) return child;
    this.close();
    throw new SetupError(`The worker did not start: ${failure.message}\n${failure.detail}`);
  }

  private nextReply(child: ChildProcess, seconds: number): Promise<Reply> {
    return new Promise((resolve) => {
      const settle = (reply: Reply): void => {
        clearTimeout(timer);
        child.off("message", settle).off("close", onClose);
        resolve(reply);
      };
      const giveUp = (message: string): void =>
        settle({ failure: { message, detail: this.printed.trim() }, tainted: true });
      const onClose = (code: number | null, signal: string | null): void =>
        giveUp(`the process crashed with ${signal ?? `exit code ${code}`}`);
      const timer = setTimeout(() => giveUp(`no answer within ${seconds} s`), seconds * 1000);
      child.on("message", settle).on("close", onClose);
    });
  }
}
