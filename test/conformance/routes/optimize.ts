import type { Program as Runnable } from "@nanoshade/interpreter";
import { wgslToTree } from "nanoshade";
import type { Shader } from "../../support/compilers.ts";
import type { Program } from "../../support/corpus.ts";
import { compareWithOriginal, contractOf } from "../../support/optimizing.ts";
import { inconclusive } from "../inconclusive.ts";
import { Failure, type Route } from "../suite.ts";
import type { Improvements } from "../tools.ts";

function expectSame(original: Runnable, optimized: Runnable): void {
  const comparison = compareWithOriginal(original, optimized);
  if (comparison.verdict === "inconclusive") throw inconclusive(comparison.reason);
  if (comparison.verdict === "differed") throw new Failure(comparison.reason.split(":", 1)[0], comparison.reason);
}

/** Our SPIR-V without `optimize` and with it, both in the SPIR-V interpreter. */
const optimizedSpirvAgrees: Route<Program<Shader>> = async ({ source }, tools) => {
  const { compile } = await tools.library();
  const [plain, optimized] = [false, true].map((optimize) =>
    compile(source, { to: "spirv", ...tools.spirvOptions, optimize }),
  );
  expectSame(plain.output, optimized.output);
};

/** The text that these options give, parsed again, beside the text without them. Keeping the input is a failure. */
const wgslAgrees =
  (improvements: Partial<Improvements>): Route<Program<Shader>> =>
  async ({ source }, tools) => {
    const { compile, reflect } = await tools.library();
    const { output, diagnostics } = compile(source, { to: "wgsl", ...improvements });
    if (diagnostics.some(({ code }) => code === "not-optimized")) throw new Failure("the shader was not optimized");
    const original =
      typeof source === "string" ? source : compile(source, { to: "wgsl", optimize: false, minify: false }).output;
    const [before, after] = [original, output].map((text) => contractOf(reflect(text)).join("\n"));
    if (before !== after) throw new Failure("the interface changed", `from\n${before}\nto\n${after}`);
    // The interpreter is imported from the source, and cannot run a Tree of the built package.
    expectSame(wgslToTree.run(original).output, wgslToTree.run(output).output);
  };

export const AGREEMENTS = {
  "optimized-spirv-agrees": optimizedSpirvAgrees,
  "optimized-wgsl-agrees": wgslAgrees({ optimize: true }),
  "minified-wgsl-agrees": wgslAgrees({ minify: true }),
};
