import { CompileError, locateProblem, SourceError, SourceIndex } from "@nanoshade/pipeline";
import { MAGIC } from "./generated/enums.ts";

/** Magic number, version, generator, id bound and a reserved word. */
export const HEADER_WORDS = 5;
export const MAX_INSTRUCTION_WORDS = 0xffff;
/** The greatest id bound that every consumer must take. */
export const MAX_BOUND = 0x3fffff;

/** A binary whose header is sound and whose instructions tile it exactly, so that a walk over them ends. */
export interface Binary {
  /** The whole module, header included, in the host's byte order. It may share memory with the input. */
  readonly words: Uint32Array;
  /** As in "1.3". */
  readonly version: string;
  readonly generator: number;
  /** Every id is below it. It comes from the input, so it is no safe size for an allocation. */
  readonly bound: number;
}

export function malformed(message: string): CompileError {
  return new CompileError([locateProblem(new SourceError("malformed-spirv", message), new SourceIndex())]);
}

export const hexWord = (word: number): string => `0x${word.toString(16).padStart(8, "0")}`;

const swapBytes = (word: number): number =>
  ((word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24)) >>> 0;

/** Views the whole words of `bytes`, or copies them if they are not aligned. */
function wordsOf(bytes: Uint8Array): Uint32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length >>> 2);
}

function checkInstructionLengths(words: Uint32Array): void {
  for (let at = HEADER_WORDS; at < words.length; ) {
    const length = words[at] >>> 16;
    if (length === 0) throw malformed(`the instruction at word ${at} has a length of zero`);
    if (at + length > words.length) {
      throw malformed(
        `the module is truncated: the instruction at word ${at} has ${length} words, but only ${words.length - at} remain`,
      );
    }
    at += length;
  }
}

/** For callers without types. `demand` begins the message. */
export function requireBinary(input: unknown, demand = "a module must be"): void {
  if (!ArrayBuffer.isView(input)) throw new TypeError(`${demand} SPIR-V in a Uint32Array or a Uint8Array`);
}

/** Opens a SPIR-V binary of either byte order. It needs no grammar: `InstructionReader` checks the operands. */
export function decode(input: Uint32Array | Uint8Array): Binary {
  requireBinary(input);
  const stored = input.BYTES_PER_ELEMENT === 4 ? (input as Uint32Array) : wordsOf(input as Uint8Array);
  if (stored.length > 0 && stored[0] !== MAGIC && swapBytes(stored[0]) !== MAGIC) {
    throw malformed(`not a SPIR-V binary: it starts with ${hexWord(stored[0])}, not ${hexWord(MAGIC)}`);
  }
  if (stored.length < HEADER_WORDS) {
    throw malformed(`the module is truncated: it has ${input.byteLength} bytes, and the header alone takes 20`);
  }
  if (input.byteLength % 4 !== 0) {
    throw malformed(`the module is truncated: its ${input.byteLength} bytes are not a whole number of words`);
  }
  const words = stored[0] === MAGIC ? stored : stored.map(swapBytes);
  if ((words[1] & ~0xff00) !== 0x10000) throw malformed(`${hexWord(words[1])} is not a SPIR-V 1.x version`);
  checkInstructionLengths(words);
  return { words, version: `1.${(words[1] >>> 8) & 0xff}`, generator: words[2], bound: words[3] };
}

/** The binary need not be sound. */
export function countInstructions(words: Uint32Array): number {
  let count = 0;
  for (let at = HEADER_WORDS; at < words.length; at += Math.max(1, words[at] >>> 16)) count++;
  return count;
}
