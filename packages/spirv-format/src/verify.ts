import { decode, MAX_BOUND, malformed } from "./decode.ts";
import { InstructionReader, isId } from "./instruction-reader.ts";

export const VERSIONS = /^1\.[0-6]$/;

/**
 * Checks a module's structure: its header, that operands fit the grammar, and that each id is defined exactly once
 * and lies below the bound. Types and control flow are left to spirv-val. Throws `CompileError`.
 */
export function verifyStructure(input: Uint32Array | Uint8Array): void {
  const binary = decode(input);
  const { words, version, bound } = binary;
  if (!VERSIONS.test(version)) throw malformed(`SPIR-V ${version} is not a known version`);
  if (bound === 0 || bound > MAX_BOUND) throw malformed(`the id bound, ${bound}, is not between 1 and ${MAX_BOUND}`);
  if (words[4] !== 0) throw malformed("the header's reserved word is not zero");

  const defined = new Uint8Array(bound);
  /** Ids that are used ahead of their definition, with the instruction that does so. */
  const awaited = new Map<number, number>();
  const reader = new InstructionReader(binary);
  while (reader.nextInstruction()) {
    for (let operand = reader.nextOperand(); operand; operand = reader.nextOperand()) {
      const id = words[reader.operandStart];
      if (operand.kind === "result") {
        if (defined[id]) throw reader.fault(`defines %${id} a second time`);
        defined[id] = 1;
      } else if (isId(operand) && !defined[id] && !awaited.has(id)) {
        awaited.set(id, reader.start);
      }
    }
  }
  for (const [id, start] of awaited) {
    if (!defined[id]) throw reader.fault(`uses %${id}, which is never defined`, start);
  }
}
