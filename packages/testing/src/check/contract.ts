/** Runs a pass, and checks all that can be checked without running a program. */

import { graphLanguage, treeLanguage } from "@nanoshade/ir";
import {
  type AnyPass,
  CompileError,
  factNamed,
  factsKnownTo,
  type Language,
  leavesOf,
  type Pass,
  PassError,
  type RunResult,
  type TraceStep,
} from "@nanoshade/pipeline";
import { asPipeline } from "./lead-up.ts";

/** What a pass can do wrong. */
export type FaultKind =
  "behaviour" | "race" | "interface" | "validity" | "contract" | "refusal" | "determinism" | "property";

export type Step = Pick<TraceStep, "pass" | "input" | "output">;

export interface Fault {
  readonly kind: FaultKind;
  /** The name of the pass at fault. In a pipeline, it is the first. */
  readonly pass: string;
  readonly message: string;
  /** What that pass was given and what it gave, if it got so far. */
  readonly step?: Step;
  readonly cause?: unknown;
}

export interface Transformation {
  readonly result: RunResult<unknown>;
  readonly steps: readonly Step[];
}

export const textOf = (language: Language<unknown>, program: unknown): string =>
  program instanceof Uint32Array ? program.join() : language.print(program);

/** The runner freezes a pass's input, which protects all of Tree and Graph, but no typed array or map. */
const isFreezable = ({ name }: Language<unknown>, program: unknown): boolean =>
  typeof program === "string" || name === treeLanguage.name || name === graphLanguage.name;

/** A pass can only be asked to declare the facts that it knows: its language's, and those that it carries. */
function undeclaredFact({ pass, input, output }: Step): string | undefined {
  if (input === output) return undefined;
  return factsKnownTo(pass, pass.to).find((name) => {
    const [before, after] = [factNamed(pass, pass.from, name), factNamed(pass, pass.to, name)];
    if (!before || !after || after.incidental || pass.introduces.includes(name)) return false;
    return after.holds(output) && !before.holds(input);
  });
}

function traced(pass: AnyPass, input: unknown, options: object | undefined, steps: Step[], verify: boolean) {
  const leaves = new Set<unknown>(leavesOf(pass));
  const trace = (step: TraceStep): void => {
    if (leaves.has(step.pass)) steps.push(step);
  };
  return asPipeline(pass).run(input, { ...options, verify, trace });
}

function faultFrom(error: unknown, pass: AnyPass, steps: readonly Step[]): Fault {
  if (error instanceof PassError) {
    const step = steps.at(-1)?.pass.name === error.pass ? steps.at(-1) : undefined;
    const writes = /read.only property|not extensible|Cannot (delete|redefine) property/.test(error.message);
    const message = error.message.replace(/^pass '.*?' /, writes ? "changes its input: it " : "");
    return { kind: "contract", pass: error.pass, message, step, cause: error.cause };
  }
  if (!(error instanceof CompileError)) throw error;
  // A pass may occur twice, or be skipped, so the steps are matched in order.
  const leaves = leavesOf(pass);
  const next = leaves[steps.reduce((from, step) => leaves.indexOf(step.pass, from) + 1, 0)] ?? pass;
  return { kind: "refusal", pass: next.name, message: `refuses a valid program: ${error.message}`, cause: error };
}

export function transform(
  pass: Pass<unknown, unknown, never>,
  input: unknown,
  options?: object,
): Transformation | Fault {
  const snapshot = isFreezable(pass.from, input) ? undefined : textOf(pass.from, input);
  const steps: Step[] = [];
  const again: Step[] = [];
  let result: RunResult<unknown>;
  try {
    result = traced(pass, input, options, steps, true);
    if (snapshot !== undefined && snapshot !== textOf(pass.from, input)) {
      return { kind: "contract", pass: leavesOf(pass)[0].name, message: "changes its input" };
    }
    traced(pass, input, options, again, false);
  } catch (error) {
    return faultFrom(error, pass, steps);
  }
  for (const step of steps) {
    const fact = undeclaredFact(step);
    if (!fact) continue;
    const message = `does not say that it introduces '${fact}', but its output has ${factNamed(step.pass, step.pass.to, fact)?.description}`;
    return { kind: "contract", pass: step.pass.name, message, step };
  }
  const differs = (step: Step | undefined, other: Step | undefined): boolean =>
    step?.output !== other?.output &&
    (!step || !other || textOf(step.pass.to, step.output) !== textOf(other.pass.to, other.output));
  if (!differs(steps.at(-1), again.at(-1))) return { result, steps };
  const position = steps.findIndex((step, i) => differs(step, again[i]));
  const step = steps.at(position) as Step;
  const message = "gives another output when it is run again on the same input";
  return {
    kind: "determinism",
    pass: step.pass.name,
    message,
    step: { ...step, input: step.output, output: again.at(position)?.output },
  };
}
