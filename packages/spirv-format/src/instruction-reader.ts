import type { CompileError } from "@nanoshade/pipeline";
import { type Binary, HEADER_WORDS, hexWord, malformed } from "./decode.ts";
import { type Entry, grammar, type Operand, type Table } from "./grammar.ts";
import { opcodeName } from "./names.ts";
import { FLOAT32, type NumberType, UINT32, wordCountOf } from "./numbers.ts";
import { describeOperand, OperandSequence } from "./operand-sequence.ts";
import { stringEnd } from "./strings.ts";

/**
 * A cursor over a module's instructions and their operands, which checks them against the grammar and allocates
 * nothing as it goes. A fault is thrown as a `CompileError`.
 */
export class InstructionReader {
  readonly words: Uint32Array;
  /** The current instruction is `words[start]` up to `words[end]`. */
  start = HEADER_WORDS;
  end = HEADER_WORDS;
  /** The current operand is `words[operandStart]` up to `words[operandEnd]`. */
  operandStart = HEADER_WORDS;
  operandEnd = HEADER_WORDS;
  /** What the current operand names, if it is an enum or a known opcode. */
  named: Entry | undefined = undefined;
  /** The type of the current operand, if it is a number. */
  numberType: NumberType = UINT32;

  private readonly bound: number;
  private readonly instructions = grammar().instructions;
  private readonly sequence = new OperandSequence();
  private instruction: Entry | undefined = undefined;

  constructor({ words, bound }: Binary) {
    this.words = words;
    this.bound = bound;
  }

  /** Moves to the next instruction, checking any operands of the current one that were not read. */
  nextInstruction(): Entry | undefined {
    if (this.instruction) {
      while (this.nextOperand());
      this.sequence.finish(this.instruction, this.words, this.start, this.end);
      this.instruction = undefined;
    }
    if (this.end === this.words.length) return undefined;
    this.start = this.end;
    this.end = this.start + (this.words[this.start] >>> 16);
    this.operandEnd = this.start + 1;
    this.instruction = this.instructions.get(this.words[this.start] & 0xffff);
    if (!this.instruction) throw this.fault("is not a known instruction");
    this.sequence.begin(this.instruction);
    return this.instruction;
  }

  nextOperand(): Operand | undefined {
    if (this.operandEnd === this.end) {
      const missing = this.sequence.missing();
      if (missing) throw this.fault(`lacks its ${describeOperand(missing)} operand`);
      return undefined;
    }
    const operand = this.sequence.take();
    if (!operand) throw this.fault("has too many operands");
    this.operandStart = this.operandEnd++;
    this.readOperand(operand, this.words[this.operandStart]);
    return operand;
  }

  /** An error about an instruction. `problem` completes "OpLoad at word 57 …". */
  fault(problem: string, start = this.start): CompileError {
    return malformed(`${opcodeName(this.words[start] & 0xffff)} at word ${start} ${problem}`);
  }

  private readOperand({ kind, table }: Operand, word: number): void {
    const { words, sequence } = this;
    switch (kind) {
      case "result-type":
      case "result":
      case "id":
        if (word === 0) throw this.fault("has the id 0");
        if (word >= this.bound) throw this.fault(`has the id ${word}, but the module's bound is ${this.bound}`);
        break;
      case "string":
        this.operandEnd = stringEnd(words, this.operandStart, this.end);
        if (this.operandEnd < 0) throw this.fault("has a string that does not end");
        break;
      case "integer":
      case "float":
        this.numberType = kind === "float" ? FLOAT32 : UINT32;
        break;
      case "typed-number": {
        const type = sequence.numberType(words[this.start] & 0xffff, words[this.start + 1]);
        if (!type) throw this.fault("needs an integer or float type that is declared before it");
        this.numberType = type;
        this.operandEnd = this.operandStart + wordCountOf(type);
        if (this.operandEnd > this.end) throw this.fault(`ends inside a ${type.width}-bit number`);
        break;
      }
      case "extended-opcode":
        this.named = sequence.extendedSet(words[this.operandStart - 1])?.get(word);
        if (this.named) sequence.begin(this.named);
        break;
      case "opcode":
        this.named = this.instructions.get(word);
        if (!this.named || !sequence.expectOperation(this.named))
          throw this.fault(`cannot compute ${opcodeName(word)}`);
        break;
      case "enum":
        this.named = table?.get(word);
        if (!this.named) throw this.fault(`has the unknown ${table?.name} ${word}`);
        sequence.expectParameters(this.named);
        break;
      case "mask":
        if (!sequence.expectMaskParameters(table as Table, word)) {
          throw this.fault(`has an unknown bit in the ${table?.name} mask ${hexWord(word)}`);
        }
    }
  }
}

export const isId = ({ kind }: Operand): boolean => kind === "id" || kind === "result" || kind === "result-type";
