/** What the test tools need to read from, or change in, a SPIR-V module. */
import {
  decode,
  ExecutionMode,
  ExecutionModel,
  encodeString,
  HEADER_WORDS,
  InstructionReader,
  isId,
  Op,
} from "@nanoshade/spirv-format";

/** Each instruction's words, with its first word replaced by the bare opcode. */
export function instructionsOf(words: Uint32Array): number[][] {
  decode(words);
  const instructions: number[][] = [];
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
    instructions.push(Array.from(words.subarray(at, at + (words[at] >>> 16))).with(0, words[at] & 0xffff));
  }
  return instructions;
}

/**
 * Adds an empty compute entry point to a module that has none. spirv-val stops at the lack of one, before most of
 * its checks, so merely ignoring that message would hide every other fault.
 */
export function withEntryPoint(words: Uint32Array): Uint32Array {
  const instructions = instructionsOf(words);
  const indexOf = (opcode: number): number => instructions.findIndex(([candidate]) => candidate === opcode);
  if (indexOf(Op.EntryPoint) >= 0 || indexOf(Op.MemoryModel) < 0) return words;

  let bound = words[3];
  const declareType = (opcode: number, ...operands: number[]): number => {
    const found = instructions.find((other) => other[0] === opcode && `${other.slice(2)}` === `${operands}`);
    if (found) return found[1];
    const firstFunction = indexOf(Op.Function);
    instructions.splice(firstFunction < 0 ? instructions.length : firstFunction, 0, [opcode, bound, ...operands]);
    return bound++;
  };
  const voidType = declareType(Op.TypeVoid);
  const functionType = declareType(Op.TypeFunction, voidType);
  const [main, label] = [bound++, bound++];
  instructions.splice(
    indexOf(Op.MemoryModel) + 1,
    0,
    [Op.EntryPoint, ExecutionModel.GLCompute, main, ...encodeString("main")],
    [Op.ExecutionMode, main, ExecutionMode.LocalSize, 1, 1, 1],
  );
  instructions.push([Op.Function, voidType, main, 0, functionType], [Op.Label, label], [Op.Return], [Op.FunctionEnd]);
  const body = instructions.flatMap((instruction) => instruction.with(0, instruction[0] | (instruction.length << 16)));
  return Uint32Array.from([...words.subarray(0, HEADER_WORDS).with(3, bound), ...body]);
}

/** A copy with ids numbered in order of appearance, so that modules which differ only in their ids become equal. */
export function renumberIds(input: Uint32Array | Uint8Array): Uint32Array {
  const binary = decode(input);
  const words = binary.words.slice();
  const numbers = new Map<number, number>();
  const reader = new InstructionReader(binary);
  while (reader.nextInstruction()) {
    for (let operand = reader.nextOperand(); operand; operand = reader.nextOperand()) {
      if (!isId(operand)) continue;
      const id = words[reader.operandStart];
      words[reader.operandStart] = numbers.get(id) ?? numbers.size + 1;
      numbers.set(id, words[reader.operandStart]);
    }
  }
  words[3] = numbers.size + 1;
  return words;
}
