import { RunError } from "./outcome.ts";

/** A program or a job past one of these is refused before the memory is allocated, or the time spent. */
export const RUN_LIMITS = {
  /** The scalars of one invocation's values and variables, over all of its functions. */
  registers: 2 ** 24,
  invocationsPerWorkgroup: 2 ** 16,
  /** Unless the job gives `fuel`, which then bounds the run. */
  invocationsPerDispatch: 2 ** 28,
  descriptors: 2 ** 12,
  /** The bytes of one buffer, of a workgroup's variables, or of the registers of all its invocations. */
  bytes: 2 ** 30,
} as const;

export function requireWithin(limit: keyof typeof RUN_LIMITS, amount: number, what: string): void {
  if (amount <= RUN_LIMITS[limit]) return;
  throw new RunError("limit", `${what} would be ${amount}, and the interpreter allows ${RUN_LIMITS[limit]}`);
}
