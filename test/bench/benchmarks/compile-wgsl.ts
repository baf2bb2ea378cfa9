import type { Compiler } from "../../support/compilers.ts";
import { naga } from "../../support/naga.ts";
import type { Benchmark } from "../benchmark.ts";

function compileRealWgsl(language: string, compile: (compiler: Compiler, source: string) => unknown): Benchmark {
  return {
    name: `wgsl-to-${language.replace("-", "").toLowerCase()}`,
    title: `WGSL to ${language} on real/wgsl, against naga-wasm`,
    contests: (corpus, compiler) =>
      corpus.realWgsl().map(({ id, source }) => ({
        id,
        bytes: Buffer.byteLength(source),
        ours: () => compile(compiler, source),
        peer: () => compile(naga, source),
      })),
  };
}

export const wgslToSpirv = compileRealWgsl(
  "SPIR-V",
  (compiler, source) => compiler.compile(source, { to: "spirv" }).output,
);

// V8 defers joining concatenated strings until a character is read, and that work is part of the job.
export const wgslToWgsl = compileRealWgsl("WGSL", (compiler, source) => {
  const { output } = compiler.compile(source, { to: "wgsl" });
  return output.charCodeAt(output.length >> 1);
});
