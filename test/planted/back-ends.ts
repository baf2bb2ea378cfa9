/** Copies of the passes that change language, each with one mistake. The mistake is made in what the real pass gives. */
import { Decoration, HEADER_WORDS, Op } from "@nanoshade/spirv-format";
import type { Pass } from "nanoshade";
import { basicBlock, mapFunctions } from "nanoshade/ir";
import { emitSpirv, emitWgsl, linearize } from "nanoshade/passes";

function broken<In, Out, Options>(name: string, pass: Pass<In, Out, Options>, spoil: (output: Out) => Out) {
  return { ...pass, name, transform: (input, context) => spoil(pass.transform(input, context)) } as Pass<
    In,
    Out,
    Options
  >;
}

/** `spoil` is given each instruction with that opcode, as a view of its words. */
function emitting(name: string, opcode: number, spoil: (instruction: Uint32Array) => void) {
  return broken(name, emitSpirv, (words) => {
    for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
      if ((words[at] & 0xffff) === opcode) spoil(words.subarray(at, at + (words[at] >>> 16)));
    }
    return words;
  });
}

const wrongOpcode = (name: string, right: number, wrong: number) =>
  emitting(name, right, (instruction) => {
    instruction[0] += wrong - right;
  });

export const BROKEN_BACK_ENDS = [
  wrongOpcode("signed-shift-emitted-as-logical", Op.ShiftRightArithmetic, Op.ShiftRightLogical),
  wrongOpcode("derivative-along-the-wrong-axis", Op.DPdxFine, Op.DPdyFine),
  emitting("subtraction-operands-reversed", Op.ISub, (instruction) => instruction.subarray(3).reverse()),
  emitting("vector-member-not-aligned", Op.MemberDecorate, (instruction) => {
    if (instruction[3] === Decoration.Offset && instruction[4] === 16) instruction[4] = 12;
  }),
  broken("phi-operands-swapped", linearize, (graph) =>
    mapFunctions(graph, (fn) => ({
      ...fn,
      blocks: fn.blocks.map((block) => {
        const phis = block.phis.map(({ symbol, incoming }) => ({
          symbol,
          incoming: incoming.map(({ from }, i) => ({ from, value: incoming[incoming.length - 1 - i].value })),
        }));
        return basicBlock({ ...block, phis });
      }),
    })),
  ),
  broken("parentheses-dropped-round-a-sum", emitWgsl, (text) =>
    text.replace(/(?<= [*-] )\(([^(),<>=&|^]+ [+-] [^(),<>=&|^]+)\)(?![.[])/g, "$1"),
  ),
];
