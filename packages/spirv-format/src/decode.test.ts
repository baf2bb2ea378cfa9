import { CompileError } from "@nanoshade/pipeline";
import { describe, expect, it } from "vitest";
import { decode } from "./decode.ts";
import { Capability, MAGIC, Op } from "./generated/enums.ts";
import { decodeString, encodeString, stringEnd } from "./strings.ts";

const words = Uint32Array.of(MAGIC, 0x10400, 0x70001, 9, 0, (2 << 16) | Op.Capability, Capability.Shader);

function bytesOf(littleEndian: boolean, offset: number): Uint8Array {
  const bytes = new Uint8Array(new ArrayBuffer(words.byteLength + 8), offset, words.byteLength);
  const view = new DataView(bytes.buffer, offset);
  for (const [index, word] of words.entries()) view.setUint32(4 * index, word, littleEndian);
  return bytes;
}

describe("decode", () => {
  it("reads the header, and copies nothing that is in the host's order", () => {
    expect(decode(words)).toEqual({ words, version: "1.4", generator: 0x70001, bound: 9 });
    expect(decode(words).words).toBe(words);
  });

  it.each([0, 1, 2, 3, 4])("reads either byte order from a view at offset %i, and leaves it alone", (offset) => {
    for (const littleEndian of [true, false]) {
      const bytes = bytesOf(littleEndian, offset);
      expect(decode(bytes).words).toEqual(words);
      expect(bytes).toEqual(bytesOf(littleEndian, offset));
    }
  });

  it("reads words whose bytes are swapped", () => {
    expect(decode(new Uint32Array(bytesOf(false, 0).buffer, 0, words.length)).words).toEqual(words);
  });

  it.each([
    ["nothing", new Uint8Array(), "it has 0 bytes"],
    ["text", new TextEncoder().encode("#version 450\n"), "not a SPIR-V binary"],
    ["half a header", words.subarray(0, 3), "the header alone takes 20"],
    ["half a word", bytesOf(true, 0).subarray(0, 22), "not a whole number of words"],
    ["half an instruction", words.subarray(0, 6), "has 2 words, but only 1 remain"],
    ["an instruction of no length", words.with(5, Op.Capability), "at word 5 has a length of zero"],
    ["another major version", words.with(1, 0x20000), "0x00020000 is not a SPIR-V 1.x version"],
  ])("refuses %s", (_, input, message) => {
    expect(() => decode(input)).toThrow(CompileError);
    expect(() => decode(input)).toThrow(message);
  });
});

describe("strings", () => {
  it("pack four bytes to a word, and always end with a zero byte", () => {
    expect(encodeString("")).toEqual([0]);
    expect(encodeString("main")).toEqual([0x6e69616d, 0]);
    expect(encodeString("abcé")).toEqual([0xc3636261, 0xa9]);
  });

  it.each(["", "abc", "abcd", "\uFEFFé😀"])("read %j back", (text) => {
    const encoded = [7, ...encodeString(text), 7];
    expect(decodeString(encoded, 1)).toBe(text);
    expect(stringEnd(encoded, 1, encoded.length)).toBe(encoded.length - 1);
  });
});

it.each([["OpCapability Shader"], [[0x07230203, 0x10300, 0, 1, 0]]])(
  "says what it takes, if it is given %j",
  (input) => {
    expect(() => decode(input)).toThrow("SPIR-V in a Uint32Array or a Uint8Array");
  },
);

it("refuses text, which is no binary", () => {
  expect(() => decode("OpCapability Shader")).toThrow("a module must be SPIR-V in a Uint32Array or a Uint8Array");
});
