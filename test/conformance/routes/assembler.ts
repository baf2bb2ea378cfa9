import { decode, HEADER_WORDS } from "@nanoshade/spirv-format";
import type { ExecutionCase, Program } from "../../support/corpus.ts";
import { renumberIds } from "../../support/spirv-words.ts";
import { Failure, type Route } from "../suite.ts";
import { expectResults } from "./execute.ts";
import { expectValidSpirv } from "./translate.ts";

/** Headers are left out: an assembler names itself there, and sets its own bound. */
function expectSameInstructions(trip: string, actual: Uint32Array, expected: Uint32Array): void {
  for (let at = HEADER_WORDS; at < Math.max(actual.length, expected.length); at++) {
    if (actual[at] !== expected[at]) {
      throw new Failure(`${trip} changed the module`, `word ${at}: expected ${expected[at]}, got ${actual[at]}`);
    }
  }
}

/** Each disassembler's text, through each assembler, gives the module back: exactly with raw ids, else renumbered. */
export const assemblyRoundTrips: Route<Program<Uint8Array>> = async ({ source }, tools) => {
  const ours = await tools.spirv();
  const theirs = tools.spirvTools();
  const { words } = decode(source);
  ours.verifyStructure(source);
  const trips = [
    ["disassemble, then spirv-as,", ours, theirs],
    ["spirv-dis, then assemble,", theirs, ours],
    ["disassemble, then assemble,", ours, ours],
  ] as const;
  const renumbered = renumberIds(words);
  for (const [trip, first, second] of trips) {
    expectSameInstructions(trip, second.assemble(first.disassemble(words, { rawIds: true })), words);
    expectSameInstructions(trip, renumberIds(second.assemble(first.disassemble(words))), renumbered);
  }
};

/** Assembly written by hand gives the same words as from spirv-as, and they run as stated. */
export const assemblesAndRuns: Route<ExecutionCase> = async (input, tools) => {
  const words = (await tools.spirv()).assemble(input.source);
  expectSameInstructions("assemble, unlike spirv-as,", words, tools.spirvTools().assemble(input.source));
  expectValidSpirv(words, tools);
  expectResults(input, tools.vulkan().run({ ...input, words }));
};
