import type { Program as Runnable } from "@nanoshade/interpreter";
import type { Shader } from "../../support/compilers.ts";
import type { Program } from "../../support/corpus.ts";
import { differenceBetween } from "../../support/optimizing.ts";
import { Failure, type Route } from "../suite.ts";

function expectSame(original: Runnable, optimized: Runnable): void {
  const difference = differenceBetween(original, optimized);
  if (difference) throw new Failure(difference.split(":", 1)[0], difference);
}

/** Our SPIR-V without `optimize` and with it, both in the SPIR-V interpreter. */
export const optimizedSpirvAgrees: Route<Program<Shader>> = async ({ source }, tools) => {
  const { compile } = await tools.library();
  const [plain, optimized] = [false, true].map((optimize) =>
    compile(source, { to: "spirv", ...tools.spirvOptions, optimize }),
  );
  expectSame(plain.output, optimized.output);
};

/** The text that `optimize` gives, parsed again, beside the text without it. Keeping the input counts as a failure. */
export const optimizedWgslAgrees: Route<Program<Shader>> = async ({ source }, tools) => {
  const { compile, wgslToTree } = await tools.library();
  const { output, diagnostics } = compile(source, { to: "wgsl", optimize: true });
  if (diagnostics.some(({ code }) => code === "not-optimized")) throw new Failure("the shader was not optimized");
  const original = typeof source === "string" ? source : compile(source, { to: "wgsl" }).output;
  expectSame(wgslToTree.run(original).output, wgslToTree.run(output).output);
};
