/** The one place that knows of Z3, which is loaded at the first question. */
import { answerName, scriptFor, type Word } from "./words.ts";

/** The values that were asked for, as unsigned integers, if the claims can all hold. */
export type Answer = readonly number[] | "impossible" | "unknown";

type Handle = unknown;

/** The part of `z3-solver` that is used. Its own types would be missing wherever it is not installed. */
interface Z3Package {
  init(): Promise<{ readonly Z3: Z3Functions; readonly em: unknown }>;
  killThreads(em: unknown): Promise<void>;
}

interface Z3Functions {
  mk_config(): Handle;
  set_param_value(config: Handle, name: string, value: string): void;
  del_config(config: Handle): void;
  mk_context(config: Handle): Handle;
  del_context(context: Handle): void;
  mk_string_symbol(context: Handle, name: string): Handle;
  mk_solver_for_logic(context: Handle, logic: Handle): Handle;
  solver_inc_ref(context: Handle, solver: Handle): void;
  solver_dec_ref(context: Handle, solver: Handle): void;
  solver_from_string(context: Handle, solver: Handle, script: string): void;
  get_error_code(context: Handle): number;
  /** 1 if the claims can hold, -1 if they cannot, and 0 if it gave up. */
  solver_check(context: Handle, solver: Handle): Promise<number>;
  solver_get_model(context: Handle, solver: Handle): Handle;
  model_to_string(context: Handle, model: Handle): string;
}

interface Instance {
  readonly Z3: Z3Functions;
  stop(): Promise<void>;
}

/** How long Z3 may overrun its own time limit before its threads are ended. */
const GRACE = 3000;

/** Answers one question at a time, which is all that Z3 can. Its idle threads do not keep a process alive. */
export class Solver {
  private readonly packageName: string;
  private instance: Instance | undefined = undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** The name is a value, so that no bundler looks for the package or takes it in. */
  constructor(packageName: string) {
    this.packageName = packageName;
  }

  /** Runs some work when all that was given before it has finished, and Z3 is loaded. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(() => this.load()).then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Whether none of `claims` need be 0. Ask only within `inTurn`. */
  async solve(claims: readonly Word[], wanted: readonly Word[], milliseconds: number): Promise<Answer> {
    if (milliseconds < 1) return "unknown";
    const instance = await this.load();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const overrun = new Promise<undefined>((resolve) => {
      timer = setTimeout(resolve, milliseconds + GRACE, undefined);
    });
    try {
      const answer = await Promise.race([
        ask(instance.Z3, scriptFor(claims, wanted), wanted.length, milliseconds),
        overrun,
      ]);
      if (answer) return answer;
      this.instance = undefined;
      await instance.stop();
      return "unknown";
    } finally {
      clearTimeout(timer);
    }
  }

  private async load(): Promise<Instance> {
    if (this.instance) return this.instance;
    let z3: Z3Package;
    try {
      z3 = await import(/* @vite-ignore */ /* webpackIgnore: true */ this.packageName);
    } catch (cause) {
      const message = `proveRule needs the package '${this.packageName}': install it with \`npm install --save-dev ${this.packageName}\``;
      throw new Error(message, { cause });
    }
    const { Z3, em } = await z3.init();
    this.instance = { Z3, stop: () => z3.killThreads(em) };
    return this.instance;
  }
}

async function ask(Z3: Z3Functions, script: string, answers: number, milliseconds: number): Promise<Answer> {
  const config = Z3.mk_config();
  Z3.set_param_value(config, "timeout", `${Math.ceil(milliseconds)}`);
  const context = Z3.mk_context(config);
  Z3.del_config(config);
  const solver = Z3.mk_solver_for_logic(context, Z3.mk_string_symbol(context, "QF_BV"));
  Z3.solver_inc_ref(context, solver);
  Z3.solver_from_string(context, solver, script);
  if (Z3.get_error_code(context) !== 0) throw new Error(`Z3 cannot read this:\n${script}`);
  const verdict = await Z3.solver_check(context, solver);
  const model = verdict === 1 ? Z3.model_to_string(context, Z3.solver_get_model(context, solver)) : "";
  // Not in a `finally`: a check that was cut short has left them in no state to be freed.
  Z3.solver_dec_ref(context, solver);
  Z3.del_context(context);
  if (verdict !== 1) return verdict === -1 ? "impossible" : "unknown";
  const values = new Map(
    Array.from(model.matchAll(/^(\w+) -> #x(\w{8})$/gm), ([, name, hex]) => [name, Number.parseInt(hex, 16)]),
  );
  return Array.from({ length: answers }, (_, i) => values.get(answerName(i)) ?? 0);
}
