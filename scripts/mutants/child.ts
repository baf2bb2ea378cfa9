import { spawn } from "node:child_process";

export interface Exit {
  readonly status: "passed" | "failed" | "timeout";
  readonly errors: string;
}

const running = new Set<number>();

/** Each child leads a group, so that its workers end with it. */
function stop(pid: number): void {
  if (!running.delete(pid)) return;
  try {
    process.kill(-pid, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}

/** A group of its own does not hear the terminal's Ctrl-C. */
export function stopChildrenOnExit(): void {
  process.on("exit", () => running.forEach(stop));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(2));
}

export function runNode(args: readonly string[], cwd: string, env: NodeJS.ProcessEnv, seconds: number): Promise<Exit> {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const pid = child.pid as number;
  running.add(pid);
  let [errors, isLate] = ["", false];
  child.stderr.on("data", (chunk) => {
    errors = (errors + chunk).slice(-2000);
  });
  const timer = setTimeout(() => {
    isLate = true;
    stop(pid);
  }, seconds * 1000);
  return new Promise((resolve, reject) =>
    child.on("error", reject).on("exit", (code) => {
      clearTimeout(timer);
      stop(pid);
      resolve({ status: isLate ? "timeout" : code === 0 ? "passed" : "failed", errors });
    }),
  );
}
