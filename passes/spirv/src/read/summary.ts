import type { Stage } from "@nanoshade/ir";
import { Decoration, decode, decodeString, ExecutionModel, HEADER_WORDS, Op } from "@nanoshade/spirv-format";

/** What a SPIR-V module offers to a pipeline. */
export interface SpirvSummary {
  /** The stage is missing if it is one that WebGPU lacks. */
  readonly entryPoints: readonly { readonly name: string; readonly stage: Stage | undefined }[];
  readonly specIds: ReadonlySet<string>;
}

const STAGE_OF_MODEL: Readonly<Record<number, Stage | undefined>> = {
  [ExecutionModel.Vertex]: "vertex",
  [ExecutionModel.Fragment]: "fragment",
  [ExecutionModel.GLCompute]: "compute",
};

/** Looks only at what comes before the functions. Throws `CompileError` if the binary is not whole. */
export function summarize(binary: Uint32Array | Uint8Array): SpirvSummary {
  const { words } = decode(binary);
  const entryPoints: SpirvSummary["entryPoints"][number][] = [];
  const specIds = new Set<string>();
  for (let at = HEADER_WORDS; at < words.length && (words[at] & 0xffff) !== Op.Function; at += words[at] >>> 16) {
    const [opcode, end] = [words[at] & 0xffff, at + (words[at] >>> 16)];
    if (opcode === Op.EntryPoint)
      entryPoints.push({ name: decodeString(words, at + 3, end), stage: STAGE_OF_MODEL[words[at + 1]] });
    else if (opcode === Op.Decorate && words[at + 2] === Decoration.SpecId) specIds.add(String(words[at + 3]));
  }
  return { entryPoints, specIds };
}
