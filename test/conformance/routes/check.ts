import type { Message } from "../../support/compilers.ts";
import type { ValidationCase, Verdict } from "../../support/corpus.ts";
import { Failure, familyOf, type Route } from "../suite.ts";

function expectVerdict(subject: string, expected: Verdict, messages: readonly Message[], input: ValidationCase): void {
  const error = messages.find(({ severity }) => severity === "error");
  if (error && expected === "accept") throw new Failure(`rejected a valid ${subject}: ${error.message}`);
  if (!error && expected === "reject") throw new Failure(`accepted an invalid ${subject}: ${familyOf(input)}`);
}

/** `check` gives the module's verdict, its warning if it has one, and the verdict of its pipeline if it has one. */
export const sameVerdict: Route<ValidationCase> = async (input, tools) => {
  const { check } = await tools.compiler();
  const { source, expect, warning, pipeline } = input;
  const messages = check(source);
  expectVerdict("module", expect, messages, input);
  if (warning && !messages.some(({ severity }) => severity === "warning")) {
    throw new Failure(`gave no warning: ${familyOf(input)}`);
  }
  if (pipeline) {
    const { entryPoint, constants } = pipeline;
    expectVerdict("pipeline", pipeline.expect, check(source, { entryPoint, constants }), input);
  }
};
