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
    const { output, diagnostics, overrides } = compile(source, { to: "wgsl", ...improvements });
    if (diagnostics.some(({ code }) => code === "not-optimized")) throw new Failure("the shader was not optimized");
    const isWgsl = typeof source === "string";
    const original = isWgsl ? source : compile(source, { to: "wgsl", optimize: false, minify: false }).output;
    // The compiler adds overrides of its own, which a host is not told of, and whose names may change.
    const offered = new Set(
      isWgsl ? reflect(source).overrides.map(({ key }) => key) : overrides.map(({ id }) => `${id}`),
    );

    const [before, after] = [original, output].map((text) => {
      const reflection = reflect(text);
      return contractOf({ ...reflection, overrides: reflection.overrides.filter(({ key }) => offered.has(key)) });
    });
    const changed = [
      ...before.filter((line) => !after.includes(line)),
      ...after.filter((line) => !before.includes(line)),
    ];
    if (changed.length > 0) throw new Failure("the interface changed", changed.join("\n"));

    const [originalTree, tree] = [original, output].map((text) => {
      // The interpreter is imported from the source, and cannot run a Tree of the built package.
      const { output: read } = wgslToTree.run(text);
      const marked = read.overrides.map((each) => ({ ...each, derived: !offered.has(`${each.id ?? each.name}`) }));
      return { ...read, overrides: marked };
    });
    expectSame(originalTree, tree);
  };

export const AGREEMENTS = {
  "optimized-spirv-agrees": optimizedSpirvAgrees,
  "optimized-wgsl-agrees": wgslAgrees({ optimize: true }),
  "minified-wgsl-agrees": wgslAgrees({ minify: true }),
};
