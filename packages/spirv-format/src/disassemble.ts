import { type KeysOf, requireBooleans, requireKnownKeys } from "@nanoshade/pipeline";
import { decode, hexWord } from "./decode.ts";
import { friendlyNames } from "./friendly-names.ts";
import type { Operand, Table } from "./grammar.ts";
import { InstructionReader, isId } from "./instruction-reader.ts";
import { formatNumber } from "./numbers.ts";
import { decodeString, encodeString } from "./strings.ts";

/** What `disassemble` takes. */
export interface DisassembleOptions {
  /** Print every id as its number, so that assembling the text gives the same ids again. */
  readonly rawIds?: boolean;
}

const DISASSEMBLE_OPTIONS: KeysOf<DisassembleOptions> = { rawIds: true };

const OPCODE_COLUMN = 15;
/** Assembly has no escapes for these, and they must not reach a terminal. */
const CONTROL_CHARACTER = /[^\t\n\r\P{Cc}]/u;

function formatMask(table: Table, mask: number): string {
  if (mask === 0) return table.get(0)?.name ?? "None";
  const names: (string | undefined)[] = [];
  for (let rest = mask; rest !== 0; rest &= rest - 1) names.push(table.get((rest & -rest) >>> 0)?.name);
  return names.join("|");
}

function formatString({ words, operandStart, operandEnd }: InstructionReader): string | undefined {
  const text = decodeString(words, operandStart, operandEnd);
  const isExact = encodeString(text).every((word, index) => word === words[operandStart + index]);
  return isExact && !CONTROL_CHARACTER.test(text) ? `"${text.replace(/["\\]/g, "\\$&")}"` : undefined;
}

/** The text of the reader's operand, or `undefined` if no text would assemble to the same words. */
function formatLiteral(reader: InstructionReader, { kind, table }: Operand): string | undefined {
  const word = reader.words[reader.operandStart];
  switch (kind) {
    case "string":
      return formatString(reader);
    case "mask":
      return formatMask(table as Table, word);
    case "enum":
    case "opcode":
    case "extended-opcode":
      return reader.named?.name ?? `${word}`;
    default:
      return formatNumber(reader.words, reader.operandStart, reader.numberType);
  }
}

function formatRawWords({ words, operandStart, operandEnd }: InstructionReader): string {
  return Array.from(words.subarray(operandStart, operandEnd), (word) => `!${hexWord(word)}`).join(" ");
}

/** Prints a module as assembly text, which `assemble` and spirv-as read. Throws `CompileError` if it is malformed. */
export function disassemble(input: Uint32Array | Uint8Array, options: DisassembleOptions = {}): string {
  requireKnownKeys(options, DISASSEMBLE_OPTIONS, "disassemble");
  requireBooleans({ rawIds: options.rawIds });
  const binary = decode(input);
  const { words, version, generator, bound } = binary;
  const names = options.rawIds ? undefined : friendlyNames(binary);
  const lines = [
    "; SPIR-V",
    `; Version: ${version}`,
    `; Generator: ${generator >>> 16}; ${generator & 0xffff}`,
    `; Bound: ${bound}`,
    `; Schema: ${words[4]}`,
  ];
  const reader = new InstructionReader(binary);
  for (let instruction = reader.nextInstruction(); instruction; instruction = reader.nextInstruction()) {
    let result = "";
    let operands = "";
    // After one raw word an assembler no longer follows the grammar, so the literals after it are raw too.
    let raw = false;
    for (let operand = reader.nextOperand(); operand; operand = reader.nextOperand()) {
      if (isId(operand)) {
        const id = words[reader.operandStart];
        const name = names?.get(id) ?? id;
        if (operand.kind === "result") result = `%${name} = `;
        else operands += ` %${name}`;
      } else {
        const text: string | undefined = raw ? undefined : formatLiteral(reader, operand);
        raw = text === undefined;
        operands += ` ${text ?? formatRawWords(reader)}`;
      }
    }
    lines.push(`${result.padStart(OPCODE_COLUMN)}Op${instruction.name}${operands}`);
  }
  return `${lines.join("\n")}\n`;
}
