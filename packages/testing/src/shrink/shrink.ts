import type { AddedConstruct } from "@nanoshade/extend";
import { CompileError } from "@nanoshade/pipeline";
import { type Dialect, dialectOf, PLAIN_WGSL } from "../dialect.ts";
import { seedFor } from "../random.ts";
import { checked } from "../sweep/front-end.ts";
import { type Piece, textOf, weightOf } from "./piece.ts";
import { isGrammatical, readPieces } from "./read.ts";
import { COARSE_STEPS, FINE_STEPS, type Step } from "./steps.ts";

type Attempts<Result> = Generator<string, Result, boolean>;

/** Runs one step. `tried` holds a hash of each text that has been offered, so that none is offered twice. */
function* attempts(step: Step, module: Piece, source: string, tried: Set<string>, dialect: Dialect): Attempts<string> {
  let smallest = source;
  let weight = weightOf(module);
  const proposals = step(module);
  for (let next = proposals.next(false); !next.done; ) {
    const edits = next.value;
    for (const [piece, standIn] of edits) piece.standIn = standIn;
    const lighter = weightOf(module);
    const text = lighter < weight ? `${textOf(module)}\n` : smallest;
    const hash = text === smallest ? "" : `${text.length} ${seedFor(0, text)}`;
    const isKept = hash !== "" && !tried.has(hash) && isGrammatical(text, dialect) && (yield text);
    tried.add(hash);
    if (isKept) [smallest, weight] = [text, lighter];
    else for (const [piece] of edits) piece.standIn = undefined;
    next = proposals.next(isKept);
  }
  return smallest;
}

/**
 * Yields smaller and smaller versions of a WGSL module, and is told of each whether it still shows the fault. It
 * returns the smallest that did. A version can be parsed, but need not be valid. Drive it yourself for a test that is asynchronous.
 */
export function* shrinkingWgsl(source: string, options: Pick<ShrinkOptions, "constructs"> = {}): Attempts<string> {
  const dialect = dialectOf(options);
  const tried = new Set<string>();
  let smallest = source;
  // A step that keeps nothing leaves the pieces as they were, so the next need not read them again.
  let module: Piece | undefined;
  function* take(steps: readonly Step[]): Attempts<void> {
    for (const step of steps) {
      module ??= readPieces(smallest, dialect);
      const after = yield* attempts(step, module, smallest, tried, dialect);
      if (after !== smallest) [smallest, module] = [after, undefined];
    }
  }
  for (let before = ""; before !== smallest; ) {
    before = smallest;
    yield* take(COARSE_STEPS);
    // A large module is cut down as far as it cheaply can be, before its expressions are looked at one by one.
    if (smallest.length < before.length * 0.7) continue;
    yield* take(FINE_STEPS);
  }
  return smallest;
}

export const isValidIn = (dialect: Dialect, source: string): boolean =>
  !(checked(source, dialect) instanceof CompileError);

export const isValidWgsl = (source: string): boolean => isValidIn(PLAIN_WGSL, source);

export interface ShrinkOptions {
  /** Ask only about modules that `check` accepts. True unless given. */
  readonly staysValid?: boolean;
  /** Those that extend the language of the module. */
  readonly constructs?: readonly AddedConstruct[];
  /** The most versions to try. */
  readonly attempts?: number;
}

/**
 * The smallest version of a WGSL module that it can find for which `stillFails` holds. It removes declarations,
 * statements, parameters and members, unwraps blocks, inlines, and replaces expressions by their parts or by constants.
 * Throws `CompileError` if the module cannot be parsed.
 */
export function shrinkWgsl(
  source: string,
  stillFails: (source: string) => boolean,
  options: ShrinkOptions = {},
): string {
  const { staysValid = true, attempts: most = Infinity } = options;
  const versions = shrinkingWgsl(source, options);
  let smallest = source;
  for (let next = versions.next(false), count = 1; !next.done && count <= most; count++) {
    const fails = (!staysValid || isValidIn(dialectOf(options), next.value)) && stillFails(next.value);
    if (fails) smallest = next.value;
    next = versions.next(fails);
  }
  return smallest;
}
