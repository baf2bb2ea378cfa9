import type { Compiler } from "../../support/compilers.ts";
import { naga } from "../../support/naga.ts";
import type { Benchmark } from "../benchmark.ts";

// V8 defers joining concatenated strings until a character is read, and that work is part of the job.
function port(compiler: Compiler, source: Uint8Array): number {
  const { output } = compiler.compile(source, { to: "wgsl" });
  return output.charCodeAt(output.length >> 1);
}

export const spirvToWgsl: Benchmark = {
  name: "spirv-to-wgsl",
  title: "SPIR-V to WGSL on real/spirv/portable, against naga-wasm",
  contests: (corpus, compiler) =>
    corpus
      .realSpirv()
      .filter(({ id }) => id.startsWith("portable/"))
      .map(({ id, source }) => ({
        id,
        bytes: source.length,
        ours: () => port(compiler, source),
        peer: () => port(naga, source),
      })),
};
