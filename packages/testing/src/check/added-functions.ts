/** Tries the functions that a pass adds, which no run of an entry point may come to. */
import {
  Callable,
  type Called,
  isRecord,
  type Job,
  type PlainValue,
  type Program,
  plainScalar,
  RunError,
  readPlain,
} from "@nanoshade/interpreter";
import { type AnyFunction, callGraphOf, type Graph, isHandle, type Module, storedType, type Tree } from "@nanoshade/ir";
import { generateJob, SCALARS } from "../inputs.ts";
import { Random, seedFor } from "../random.ts";
import { type Palette, randomScalar } from "../scalars.ts";

/** One call of a function that the pass added. */
export interface AddedCall {
  readonly name: string;
  /** Generated. A pointer is `{ value }`, as it was before the call. */
  readonly args: readonly PlainValue[];
  readonly result: PlainValue | undefined;
  /** What each pointer that can be written through points to after the call, at the position of its parameter. */
  readonly pointees: readonly (PlainValue | undefined)[];
  /** These call any function of the pass's input, or of its output, with the same buffers, textures and overrides. */
  before<Result = PlainValue>(name: string, ...args: unknown[]): Result;
  after<Result = PlainValue>(name: string, ...args: unknown[]): Result;
}

/** Throws if the call is wrong, and gives `false` if these arguments show nothing. */
export type AddedFunctionProperty = (call: AddedCall) => unknown;

export interface AddedFindings {
  /** Those that nothing calls, if no property was given for them. */
  readonly neverRun: string[];
  held: number;
  undecided: number;
}

const CALLS_PER_FUNCTION = 24;
/** The simplest come first, so that a failure shows them if it can. */
const PALETTES: readonly Palette[] = ["exact", "mild", "edges"];
const FUEL = 100_000;
/** The room for an argument's array whose length is known only at run time. */
const SPARE_BYTES = 64;

type Ir = Tree | Graph;

const isIr = (program: Program | undefined): program is Ir => program !== undefined && "functions" in program;

/** A pass may rename a function, or give one a new symbol, so a function is new only if both are. */
function addedTo(before: Module<AnyFunction>, after: Module<AnyFunction>): AnyFunction[] {
  const known = new Set(before.functions.flatMap(({ symbol, name }) => [symbol, name]));
  return after.functions.filter(
    ({ symbol, name, entryPoint }) => !entryPoint && !known.has(symbol) && !known.has(name),
  );
}

function uncalledIn(module: Module<AnyFunction>): AnyFunction[] {
  return module.functions.filter((fn) => !fn.entryPoint && callGraphOf(module).callersOf(fn).length === 0);
}

/** A call that did not finish, or whose result WGSL leaves open, shows nothing. */
class Undecided extends Error {}

/** Calls the functions of one module, each compiled once. */
class Caller {
  private readonly module: Ir;
  private readonly seed: number;
  private readonly callables = new Map<string, Callable>();

  constructor(module: Ir, seed: number) {
    this.module = module;
    this.seed = seed;
  }

  callable(name: string): Callable {
    let callable = this.callables.get(name);
    if (!callable) {
      callable = new Callable(this.module, name);
      const { constants = {} } = this.jobFor(callable, this.seed, "mild");
      if (Object.keys(constants).length > 0) callable = new Callable(this.module, name, constants);
      this.callables.set(name, callable);
    }
    return callable;
  }

  call(name: string, args: readonly unknown[], seed: number, palette: Palette): Called {
    const callable = this.callable(name);
    const { bindings, immediates } = this.jobFor(callable, seed, palette);
    let called: Called;
    try {
      called = callable.call(args, { bindings, immediates, fuel: FUEL });
    } catch (error) {
      throw error instanceof RunError && ["trapped", "out-of-fuel"].includes(error.code) ? new Undecided() : error;
    }
    if (called.discarded || called.outcome.reports.some(({ kind }) => kind === "non-finite")) throw new Undecided();
    return called;
  }

  private jobFor(callable: Callable, seed: number, palette: Palette): Job {
    return generateJob(this.module, callable.interface, seed, palette);
  }
}

function argumentsFor({ parameters, layouts }: Callable, seed: number, palette: Palette): PlainValue[] {
  const random = new Random(seed);
  return layouts.map((layout, i) => {
    const value = readPlain(layout, layout.size + SPARE_BYTES, (scalar) =>
      plainScalar(randomScalar(random, SCALARS[scalar], palette), scalar),
    );
    return parameters[i].type.kind === "pointer" ? { value } : value;
  });
}

function shown(value: PlainValue | undefined): string {
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  if (!isRecord(value)) return Object.is(value, -0) ? "-0" : String(value ?? "nothing");
  return `{ ${Object.entries(value)
    .map(([name, part]) => `${name}: ${shown(part)}`)
    .join(", ")} }`;
}

/** Gives what is wrong with an added function, if the property finds anything. */
export function tryAddedFunctions(
  [input, output]: readonly (Program | undefined)[],
  property: AddedFunctionProperty | undefined,
  seed: number,
  findings: AddedFindings,
): { message: string; cause: unknown } | undefined {
  if (!isIr(input) || !isIr(output) || input.functions === output.functions) return undefined;
  const added = addedTo(input, output);
  if (added.length === 0) return undefined;
  if (!property) {
    // A function that only stands in for one which nothing called before is no news.
    const uncalled = uncalledIn(output);
    if (uncalled.length > uncalledIn(input).length)
      findings.neverRun.push(...added.filter((fn) => uncalled.includes(fn)).map(({ name }) => name));
    return undefined;
  }
  const [before, after] = [new Caller(input, seed), new Caller(output, seed)];
  for (const { name, parameters } of added) {
    if (parameters.some(({ symbol }) => isHandle(storedType(symbol.type)))) continue;
    for (let i = 0; i < CALLS_PER_FUNCTION; i++) {
      const own = seedFor(seedFor(seed, name), i);
      const palette = PALETTES[Math.floor((i * PALETTES.length) / CALLS_PER_FUNCTION)];
      const args = argumentsFor(after.callable(name), own, palette);
      const through =
        (caller: Caller) =>
        <Result>(callee: string, ...given: unknown[]): Result =>
          caller.call(callee, given, own, palette).result as Result;
      let result: PlainValue | undefined;
      try {
        const called = after.call(name, args, own, palette);
        result = called.result;
        const call = { name, args, result, pointees: called.pointees, before: through(before), after: through(after) };
        if (property(call) === false) findings.undecided++;
        else findings.held++;
      } catch (cause) {
        if (cause instanceof Undecided) findings.undecided++;
        else {
          const why = cause instanceof Error ? cause.message : cause;
          return {
            message: `adds a wrong function: ${name}(${args.map(shown).join(", ")}) gives ${shown(result)}: ${why}`,
            cause,
          };
        }
      }
    }
  }
  return undefined;
}
