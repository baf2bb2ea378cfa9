import { findMismatch } from "../../support/compute.ts";
import type { ExecutionCase } from "../../support/corpus.ts";
import { Failure, familyOf, type Route } from "../suite.ts";
import { compileToValidSpirv, compileToValidWgsl } from "./translate.ts";

export function expectResults(input: ExecutionCase, results: readonly Uint8Array[]): void {
  const mismatch = findMismatch(input.buffers, results, input.expect);
  if (mismatch) throw new Failure(`wrong result: ${familyOf(input)}`, mismatch);
}

/** The compiler is given the override values. */
export const spirvOnLavapipe: Route<ExecutionCase> = async (input, tools) => {
  const { source, entryPoint, constants } = input;
  const words = await compileToValidSpirv(source, tools, { entryPoint, constants });
  expectResults(input, tools.vulkan().run({ ...input, words }));
};

/** Overrides stay overrides, and Dawn is given their values. */
export const wgslOnDawn: Route<ExecutionCase> = async (input, tools) => {
  const source = await compileToValidWgsl(input.source, tools);
  expectResults(input, await (await tools.dawnOnLavapipe()).run({ ...input, source }));
};
