import { composeContracts } from "./facts.ts";
import { type AnyPass, CompositionError, type Context, type Pass, PassError } from "./pass.ts";
import { type RunOptions, type RunResult, runPass } from "./runner.ts";

type InputOf<P> = P extends Pass<infer In, unknown, never> ? In : never;
type OutputOf<P> = P extends Pass<never, infer Out, never> ? Out : never;
type OptionsOf<P> = P extends { readonly transform: (input: never, context: Context<infer Options>) => unknown }
  ? Options
  : never;

type Last<Passes> = Passes extends readonly [...unknown[], infer Final] ? Final : never;

type AllOptions<Passes> = Passes extends readonly [infer First, ...infer Rest]
  ? OptionsOf<First> & AllOptions<Rest>
  : unknown;

/** `Passes`, with each one required to take what the one before it gives. */
type Chained<Passes, Given> = Passes extends readonly [infer First, ...infer Rest]
  ? readonly [Pass<Given, unknown, never>, ...Chained<Rest, OutputOf<First>>]
  : readonly [];

/** A pass of a pipeline, or its name. Giving the pass itself lets the type checker see its languages. */
type Anchor<In, Out> = Pass<In, Out, never> | string;

/** A checked sequence of passes. It is a pass itself, and is immutable: each edit returns a new pipeline. */
export interface Pipeline<In, Out, Options = unknown> extends Pass<In, Out, Options> {
  readonly passes: readonly AnyPass[];
  /** Throws `CompileError` at a fault in the input, and `PassError` at a fault in a pass. */
  run(input: In, options?: Options & RunOptions): RunResult<Out>;
  insertBefore<Program, More>(
    anchor: Anchor<NoInfer<Program>, unknown>,
    pass: Pass<Program, Program, More>,
  ): Pipeline<In, Out, Options & More>;
  insertAfter<Program, More>(
    anchor: Anchor<never, NoInfer<Program>>,
    pass: Pass<Program, Program, More>,
  ): Pipeline<In, Out, Options & More>;
  replace<From, To, More>(
    anchor: Anchor<NoInfer<From>, NoInfer<To>>,
    pass: Pass<From, To, More>,
  ): Pipeline<In, Out, Options & More>;
  remove<Program>(anchor: Anchor<Program, NoInfer<Program>>): Pipeline<In, Out, Options>;
}

function runInTurn(passes: readonly AnyPass[], input: unknown, context: Context<unknown>): unknown {
  let program = input;
  for (const pass of passes) program = context.run(pass as Pass<unknown>, program);
  return program;
}

/** Composes passes that are only known at run time. The same checks are made, and throw `CompositionError`. */
export function pipelineOf<In = unknown, Out = unknown, Options = unknown>(
  parts: readonly AnyPass[],
): Pipeline<In, Out, Options> {
  // Nested pipelines are spliced in, so that an edit can name any pass.
  const passes = parts.flatMap((part) => ("insertBefore" in part && part.passes ? part.passes : [part]));
  if (passes.length === 0) throw new CompositionError("a pipeline needs at least one pass");

  const edit = <More>(anchor: AnyPass | string, replacement: (found: AnyPass) => AnyPass[]) => {
    const name = typeof anchor === "string" ? anchor : anchor.name;
    const count = passes.filter((pass) => pass.name === name).length;
    if (count !== 1) {
      const problem = count === 0 ? "no pass" : "more than one pass";
      throw new CompositionError(`the pipeline has ${problem} named '${name}': ${self.name}`);
    }
    const edited = pipelineOf<In, Out, Options & More>(
      passes.flatMap((pass) => (pass.name === name ? replacement(pass) : [pass])),
    );
    if (edited.from.name !== self.from.name || edited.to.name !== self.to.name) {
      throw new CompositionError(
        `after this edit the pipeline no longer goes from ${self.from.name} to ${self.to.name}`,
      );
    }
    return edited;
  };

  const self: Pipeline<In, Out, Options> = {
    name: passes.map((pass) => pass.name).join(","),
    summary: "",
    from: (passes[0] as Pass<In, unknown, never>).from,
    to: (passes[passes.length - 1] as Pass<never, Out, never>).to,
    ...composeContracts(passes),
    passes,
    transform: (input, context) => runInTurn(passes, input, context as Context<unknown>) as Out,
    run: (input, options) => runPass(self, input, options),
    insertBefore: (anchor, pass) => edit(anchor, (found) => [pass, found]),
    insertAfter: (anchor, pass) => edit(anchor, (found) => [found, pass]),
    replace: (anchor, pass) => edit(anchor, () => [pass]),
    remove: (anchor) => edit(anchor, () => []),
  };
  return self;
}

/**
 * Composes passes, left to right. Languages that do not line up are a type error.
 * A missing prerequisite throws a `CompositionError` that names the pass to add.
 */
export function pipeline<const Passes extends readonly [AnyPass, ...AnyPass[]]>(
  ...passes: Passes & NoInfer<Chained<Passes, InputOf<Passes[0]>>>
): Pipeline<InputOf<Passes[0]>, OutputOf<Last<Passes>>, AllOptions<Passes>> {
  return pipelineOf(passes);
}

/** Repeats a pass, or a pipeline, until it returns its input. It is an error to need more than `maxRounds`. */
export function repeatUntilUnchanged<Program, Options>(
  pass: Pass<Program, NoInfer<Program>, Options>,
  maxRounds = 100,
): Pass<Program, Program, Options> {
  const name = `repeat(${pass.name})`;
  return {
    name,
    summary: pass.summary,
    from: pass.from,
    to: pass.to,
    ...composeContracts([pass, pass]),
    passes: [pass],
    transform(input, context) {
      let program = input;
      for (let round = 0; round < maxRounds; round++) {
        const next = context.run(pass, program);
        if (next === program) return program;
        program = next;
      }
      throw new PassError(name, `was still changing the program after ${maxRounds} rounds`);
    },
  };
}
