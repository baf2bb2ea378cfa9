import {
  type AnyPass,
  CompileError,
  type Diagnostic,
  type Pass,
  PassError,
  pipelineOf,
  type TraceStep,
} from "@nanoshade/pipeline";

/** Its time leaves out that of any pass that it ran as a step of its own. */
export interface Step extends TraceStep {
  /** Which of the pipeline's passes it is, or is inside of. */
  readonly position: number;
}

/** One run of a pipeline, as far as it got. */
export interface Recording {
  readonly steps: readonly Step[];
  /** Left out if the run stopped, at an error in `diagnostics` or at `fault`. */
  readonly output?: unknown;
  readonly diagnostics: readonly Diagnostic[];
  readonly fault?: PassError;
}

/** Runs a pipeline and keeps each step. Nothing is printed or measured meanwhile, which would disturb the times. */
export function record(passes: readonly AnyPass[], input: unknown, options: object = {}): Recording {
  const steps: Step[] = [];
  let position = 0;
  let inner = 0;
  const marked = (pipelineOf(passes).passes as Pass<unknown>[]).map(
    (pass, i): Pass<unknown> => ({
      ...pass,
      transform(program, context) {
        [position, inner] = [i, 0];
        return pass.transform(program, context);
      },
    }),
  );
  const trace = (step: TraceStep): void => {
    // A step is reported when it ends, so those that a pass ran come before it.
    const isOuter = step.pass === marked[position];
    steps.push({
      ...step,
      position,
      milliseconds: isOuter ? Math.max(0, step.milliseconds - inner) : step.milliseconds,
    });
    inner += step.milliseconds;
  };
  try {
    const { output, diagnostics } = pipelineOf(marked).run(input, { ...options, trace });
    return { steps, output, diagnostics };
  } catch (error) {
    if (error instanceof CompileError) return { steps, diagnostics: error.diagnostics };
    if (error instanceof PassError) return { steps, diagnostics: [], fault: error };
    throw error;
  }
}
