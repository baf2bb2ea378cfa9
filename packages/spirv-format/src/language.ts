import type { Language } from "@nanoshade/pipeline";
import { decode, HEADER_WORDS } from "./decode.ts";
import { opcodeName } from "./names.ts";

function listWords(binary: Uint32Array): string {
  const { words } = decode(binary);
  let text = "";
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
    text += `${[opcodeName(words[at] & 0xffff), ...words.subarray(at + 1, at + (words[at] >>> 16))].join(" ")}\n`;
  }
  return text;
}

/**
 * A SPIR-V binary. Whatever compiles must load this, so it does without the grammar: it prints operands as plain
 * numbers, and verifies only the header and the lengths. `disassemble` and `verifyStructure` do more.
 */
export const spirvLanguage: Language<Uint32Array> = { name: "SPIR-V", facts: {}, print: listWords, verify: decode };
