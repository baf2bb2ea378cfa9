import type * as Library from "nanoshade";
// @ts-expect-error: its ES module has no declarations, and its main file does not load as one.
import { WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";
import { importEntry } from "../../support/compilers.ts";
import { Dawn } from "../../support/dawn.ts";
import type { Benchmark } from "../benchmark.ts";

export const checkWgsl: Benchmark = {
  name: "check",
  title: "check on real/wgsl, against native Tint through Dawn's createShaderModule",
  async contests(corpus, compiler) {
    const dawn = await Dawn.open("null");
    // Dawn remembers the modules that it has seen.
    let serial = 0;
    const fresh = (source: string): string => `${source}\n// ${serial++}`;
    return corpus.realWgsl().map(({ id, source }) => ({
      id,
      bytes: Buffer.byteLength(source),
      ours: () => compiler.check(fresh(source)),
      peer: () => dawn.device.createShaderModule({ code: fresh(source) }),
    }));
  },
};

export const reflectWgsl: Benchmark = {
  name: "reflect",
  title: "reflect on real/wgsl, against wgsl_reflect",
  async contests(corpus) {
    const { reflect } = await importEntry<typeof Library>("index", "built");
    return corpus.realWgsl().map(({ id, source }) => ({
      id,
      bytes: Buffer.byteLength(source),
      ours: () => reflect(source),
      peer: () => new WgslReflect(source),
    }));
  },
};
