/** A builder was asked for something that would make an invalid program. */
export class BuildError extends TypeError {
  override readonly name = "BuildError";
}

export function check(condition: unknown, message: string): asserts condition {
  if (!condition) throw new BuildError(message);
}

/** Runs one of the verifier's checks, and throws what it finds as a `BuildError`. */
export function reporting<Result>(verify: () => Result): Result {
  try {
    return verify();
  } catch (error) {
    throw new BuildError((error as Error).message, { cause: error });
  }
}
