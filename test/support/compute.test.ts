import { describe, expect, it } from "vitest";
import { findMismatch } from "./compute.ts";
import { Corpus, parseTrap } from "./corpus.ts";
import { oraclePath } from "./oracles.ts";

const bytesOf = (view: ArrayBufferView): Uint8Array => new Uint8Array(view.buffer);

describe("findMismatch", () => {
  it("compares a trap's words", () => {
    const { buffers, expect: expected } = parseTrap({ id: "t", source: "// Why.\n// input: [1, 0] output: [1, 7]\n" });
    expect(findMismatch(buffers, [bytesOf(Uint32Array.of(1, 7))], expected)).toBeUndefined();
    expect(findMismatch(buffers, [buffers[0].data], expected)).toBe(
      "group 0, binding 0, from byte 4: expected [7], got [0]",
    );
  });

  it.each([
    ["f32", Float32Array.of(0, 1.5), 4, true],
    ["f32", Float32Array.of(0, 1.25), 4, false],
    ["f32", Float32Array.of(0, NaN), 4, false],
    ["f16", Uint16Array.of(0, 0x3e00), 2, true],
    ["f16", Uint16Array.of(0, 0xbe00), 2, false],
    ["f16", Uint16Array.of(0, 0x0001), 2, true],
    ["f16", Uint16Array.of(0, 0x7e00), 2, false],
  ] as const)("checks an %s against closed ranges, case %#", (type, stored, offset, isInRange) => {
    const slot = { group: 1, binding: 2 };
    const ranges = [[2 ** -24, 2 ** -24] as const, [1.5, 1e9] as const];
    expect(findMismatch([slot], [bytesOf(stored)], [{ ...slot, offset, type, ranges }]) === undefined).toBe(isInRange);
  });
});

describe("what is missing", () => {
  it("is named, with the remedy", () => {
    expect(() => oraclePath("bin/spirv-as", import.meta.dirname)).toThrow(/spirv-as is missing. Run `pnpm oracles`/);
    expect(() => new Corpus(import.meta.dirname).realWgsl()).toThrow(/wgsl is missing. Is .* the corpus's folder/);
  });
});
