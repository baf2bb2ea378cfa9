import { CheckFailure } from "@nanoshade/testing";

/** What a check throws. It is an error if the check passes. */
export function failureOf(check: () => unknown): CheckFailure {
  try {
    check();
  } catch (error) {
    if (error instanceof CheckFailure) return error;
    throw error;
  }
  throw new Error("the check passed");
}
