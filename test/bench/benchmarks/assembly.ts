import { decode } from "@nanoshade/spirv-format";
import type * as Spirv from "nanoshade/spirv";
import { importEntry } from "../../support/compilers.ts";
import { openSpirvTools } from "../../support/spirv-tools.ts";
import type { Benchmark } from "../benchmark.ts";

export const assembleText: Benchmark = {
  name: "assemble",
  title: "assemble on the disassembly of real/spirv, against native SPIRV-Tools in the same process",
  async contests(corpus) {
    const { assemble } = await importEntry<typeof Spirv>("spirv", "built");
    const tools = openSpirvTools();
    return corpus.realSpirv().map(({ id, source }) => {
      const text = tools.disassemble(decode(source).words);
      return { id, bytes: Buffer.byteLength(text), ours: () => assemble(text), peer: () => tools.assemble(text) };
    });
  },
};

export const disassembleWords: Benchmark = {
  name: "disassemble",
  title: "disassemble on real/spirv, with friendly names, against native SPIRV-Tools in the same process",
  async contests(corpus) {
    const { disassemble } = await importEntry<typeof Spirv>("spirv", "built");
    const tools = openSpirvTools();
    return corpus.realSpirv().map(({ id, source }) => {
      const { words } = decode(source);
      // V8 defers joining concatenated strings until a character is read, and that work is part of the job.
      return {
        id,
        bytes: source.length,
        ours: () => disassemble(words).charCodeAt(0),
        peer: () => tools.disassemble(words),
      };
    });
  },
};
