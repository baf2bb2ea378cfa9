import { disassemble } from "@nanoshade/spirv-format";
import { damageAssembly, damageBinary, damageWgsl } from "../../fuzz/damage.ts";
import { type Subject, survivesAssembling, survivesCompiling, survivesDecoding } from "../../fuzz/survive.ts";
import type { Corpus, Program } from "../../support/corpus.ts";
import { expectValidSpirv } from "../routes/translate.ts";
import { Failure, type Route, type Suite, suitesOf } from "../suite.ts";

/** A case is this many inputs, made from one file: a message to a worker costs more than most inputs do. */
const BATCH = 100;
const MAX_LENGTH = 6000;

interface Batch<Source> extends Program<Source> {
  readonly seed: number;
}

function batches<Source extends { readonly length: number }>(
  inputs: number,
  pools: (corpus: Corpus) => Program<Source>[][],
): (corpus: Corpus) => Batch<Source>[] {
  return (corpus) => {
    const short = pools(corpus).map((pool) => pool.filter(({ source }) => source.length < MAX_LENGTH));
    return Array.from({ length: inputs / BATCH }, (_, i) => {
      const pool = short[i % short.length];
      const { id, source } = pool[(i * 7919) % pool.length];
      return { id: `${id}#${i}`, source, seed: i * BATCH };
    });
  };
}

function surviving<Source, Input>(
  prepare: (source: Source) => Input,
  damage: (input: Input, seed: number) => Input,
  survives: (input: Input, subject: Subject) => boolean,
): Route<Batch<Source>> {
  return async ({ source, seed: first }, tools) => {
    const judgeSpirv = (words: Uint32Array): void => expectValidSpirv(words, tools);
    const subject = { library: await tools.library(), spirv: await tools.spirv(), judgeSpirv };
    const input = prepare(source);
    for (let seed = first; seed < first + BATCH; seed++) {
      try {
        survives(damage(input, seed), subject);
      } catch (error) {
        const { message, stack } =
          error instanceof Error && error.cause instanceof Error ? error.cause : (error as Error);
        throw new Failure(message, `seed ${seed}\n${stack?.match(/^ +at .*$/m)}`);
      }
    }
  };
}

const wgsl = (corpus: Corpus): Program<string>[][] => [
  corpus.realWgsl(),
  corpus.wgslPrograms(),
  corpus.wgslValidation(),
];
const binaries = (corpus: Corpus): Program<Uint8Array>[][] => [corpus.realSpirv(), corpus.spirvPrograms()];
const toWords = (bytes: Uint8Array): Uint32Array => new Uint32Array(Uint8Array.from(bytes).buffer);

export const BAD_INPUT: readonly Suite[] = [
  ...suitesOf("damaged-wgsl", batches(400_000, wgsl), { survive: surviving(String, damageWgsl, survivesCompiling) }),
  ...suitesOf("damaged-binaries", batches(400_000, binaries), {
    survive: surviving(toWords, damageBinary, survivesDecoding),
  }),
  ...suitesOf("damaged-assembly", batches(200_000, binaries), {
    survive: surviving((bytes: Uint8Array) => disassemble(bytes), damageAssembly, survivesAssembling),
  }),
];
