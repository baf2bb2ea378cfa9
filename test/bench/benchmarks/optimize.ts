import type * as Library from "nanoshade";
import type * as Passes from "nanoshade/passes";
import { importEntry } from "../../support/compilers.ts";
import { openSpirvOpt } from "../../support/spirv-opt.ts";
import type { Benchmark } from "../benchmark.ts";

/** spirv-opt reads and writes a binary, so we are charged for writing one too. */
export const optimizeSpirv: Benchmark = {
  name: "optimize",
  title: "Optimizing real/wgsl, from the lowered Tree to SPIR-V, against spirv-opt -O on our unoptimized SPIR-V",
  async contests(corpus) {
    const { lowerForSpirv, optimize, pipeline, wgslToTree } = await importEntry<typeof Library>("index", "built");
    const { emitSpirv, linearize } = await importEntry<typeof Passes>("passes", "built");
    const [lower, plain] = [pipeline(wgslToTree, lowerForSpirv), pipeline(linearize, emitSpirv)];
    const optimized = pipeline(optimize, emitSpirv);
    const spirvOpt = openSpirvOpt();
    return corpus.realWgsl().map(({ id, source }) => {
      const tree = lower.run(source).output;
      const words = plain.run(tree).output;
      // Analyses are remembered by function and by module, so each run is given new ones.
      const fresh = (): typeof tree => ({ ...tree, functions: tree.functions.map((fn) => ({ ...fn })) });
      return { id, bytes: Buffer.byteLength(source), ours: () => optimized.run(fresh()), peer: () => spirvOpt(words) };
    });
  },
};
