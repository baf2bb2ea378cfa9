import type { Corpus, Program } from "../../support/corpus.ts";
import { mutate, seededRandom } from "../../support/mutations.ts";
import { Failure, type Route } from "../suite.ts";
import { toSpirv, toWgsl } from "./translate.ts";

const COUNT = 50_000;
const MAX_LENGTH = 6000;

interface Mutation extends Program<string> {
  readonly seed: number;
}

/** Valid shaders of three kinds, in turn, each with the seed of a change to make to it. */
export function mutationsOf(corpus: Corpus): Mutation[] {
  const accepted = corpus.wgslValidation().filter(({ expect }) => expect === "accept");
  const programs = corpus.wgslPrograms();
  // Most of the programs and of the accepted cases are generated calls to one builtin, so the rest get their own turn.
  const pools = [
    corpus.realWgsl(),
    programs,
    programs.filter(({ id }) => !id.startsWith("builtins/gen")),
    accepted,
    accepted.filter(({ id }) => !id.startsWith("expression,call")),
  ].map((pool) => pool.filter(({ source }) => source.length < MAX_LENGTH));
  const random = seededRandom(1);
  return Array.from({ length: COUNT }, (_, seed) => {
    const pool = pools[seed % pools.length];
    const { id, source } = pool[random(pool.length)];
    return { id: `${id}#${seed}`, source, seed };
  });
}

/** `check` and Dawn agree on the changed shader. If it is valid, so are both of its translations. */
export const agreesWithDawn: Route<Mutation> = async ({ id, source: original, seed }, tools) => {
  const source = mutate(original, seed);
  const ours = (await tools.compiler()).check(source).find(({ severity }) => severity === "error");
  const theirs = (await (await tools.dawnValidator()).validate(source)).find(({ severity }) => severity === "error");
  const before = new Set(original.split("\n"));
  const detail =
    source
      .split("\n")
      .filter((line) => !before.has(line))
      .join("\n") || source;
  if (ours && !theirs) throw new Failure(`only we reject it: ${ours.message}`, detail);
  if (theirs && !ours) throw new Failure(`only Dawn rejects it: ${theirs.message.split("\n")[0]}`, detail);
  if (ours) return;
  await toSpirv({ id, source }, tools);
  await toWgsl({ id, source }, tools);
};
