/** Helpers for the tests of reading SPIR-V, which go all the way to WGSL. */
import { check, compile, run } from "nanoshade";
import { type Fixture, fixture } from "./spirv-fixture.ts";

/** The translation, which our own front end must accept. */
export function validWgsl(binary: Uint32Array | Uint8Array): string {
  const { output } = compile(binary, { to: "wgsl" });
  const error = check(output).find(({ severity }) => severity === "error");
  if (error) throw new Error(`the translation is not valid: ${error.message}\n${output}`);
  return output;
}

/** The words of `%buffer` after the translation has run on one workgroup. */
export function wordsAfter(parts: Fixture, before: readonly number[]): number[] {
  const data = Uint32Array.from(before);
  run(validWgsl(fixture(parts)), { workgroups: [1, 1, 1], bindings: [{ group: 0, binding: 0, data }] });
  return [...data];
}

/** The code and the message of the one error that a module gets, without the place of its instruction. */
export function errorOf(binary: Uint32Array | Uint8Array): string {
  return check(binary)
    .filter(({ severity }) => severity === "error")
    .map(({ code, message }) => `${code}: ${message.replace(/ at word \d+/, "")}`)
    .join("\n");
}

export const lines = (count: number, line: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");
