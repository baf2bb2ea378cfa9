import { requireKnownKeys } from "@nanoshade/pipeline";
import type { Expression } from "../tree/node.ts";

/** A builder was asked for something that would make an invalid program. */
export class BuildError extends TypeError {
  override readonly name = "BuildError";
}

export function check(condition: unknown, message: string): asserts condition {
  if (!condition) throw new BuildError(message);
}

/** For callers with no type checker, who would otherwise get an error from deep inside. */
export function checkExpression(value: Expression, what: string): void {
  if (Array.isArray(value?.args)) return;
  const isPlain = typeof value === "number" || typeof value === "boolean";
  const problem = isPlain ? `${value} has no type here: use 'constant'` : `it is ${value?.constructor.name ?? value}`;
  throw new BuildError(`${what} must be an expression, and ${problem}`);
}

/** Runs one of the verifier's checks, and throws what it finds as a `BuildError`. */
export function reporting<Result>(verify: () => Result): Result {
  try {
    return verify();
  } catch (error) {
    throw new BuildError((error as Error).message, { cause: error });
  }
}

/** Throws at a key that is not known, which would otherwise be ignored in silence. */
export function checkKeys(given: object, known: object, owner: string): void {
  reporting(() => requireKnownKeys(given, known, owner));
}
