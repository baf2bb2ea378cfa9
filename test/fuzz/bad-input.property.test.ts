import * as library from "nanoshade";
import * as spirv from "nanoshade/spirv";
import { generateWgsl, seedsFor } from "nanoshade/testing";
import { describe, expect, test } from "vitest";
import { OWN_SHADERS } from "../support/shaders.ts";
import { damageAssembly, damageBinary, damageWgsl } from "./damage.ts";
import { survivesAssembling, survivesCompiling, survivesDecoding } from "./survive.ts";

const subject = { library, spirv, judgeSpirv: spirv.verifyStructure };
const { seed: first, runs } = seedsFor({ runs: 600 });

const toBinary = (source) => library.compile(source, { to: "spirv", debug: true }).output;
const toBytes = (words) => new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
const toAssembly = (source) => spirv.disassemble(toBinary(source));
// Nothing is compiled outside a test, where `pnpm mutants` could not tell which test reaches a mutant.
const sources = () => [
  ...OWN_SHADERS.map(({ source }) => source),
  ...[0, 1, 2, 3, 4, 5].map((i) => generateWgsl(first + i)),
];

describe.each([
  { name: "WGSL", from: String, damage: damageWgsl, survives: survivesCompiling },
  { name: "a binary", from: toBinary, damage: damageBinary, survives: survivesDecoding, whole: toBytes },
  { name: "assembly", from: toAssembly, damage: damageAssembly, survives: survivesAssembling },
])("$name", ({ from, damage, survives, whole = String }) => {
  const everything = () =>
    sources()
      .flatMap((source) => [source, toBinary(source)])
      .map((shader) => library.compile(shader, { to: "wgsl", storageFormat: "bgra8unorm" }).output);

  function attempt(input, what) {
    try {
      return survives(input, subject);
    } catch (cause) {
      throw new Error(`${what}: ${cause.message}`, { cause });
    }
  }

  test("gives valid output or a CompileError when it is damaged, and leaves later compilations as they were", () => {
    const inputs = sources().map((source) => from(source));
    const before = everything();
    const verdicts = new Set();
    for (let seed = first; seed < first + runs; seed++)
      verdicts.add(attempt(damage(inputs[seed % inputs.length], seed), `seed ${seed}`));
    expect(verdicts.size).toBe(Math.min(runs, 2));
    expect(everything()).toEqual(before);
  });

  test("gives valid output or a CompileError when it is cut short at any length", () => {
    const input = whole(from(OWN_SHADERS[first % OWN_SHADERS.length].source));
    for (let length = 0; length < input.length; length++) attempt(input.slice(0, length), `length ${length}`);
    expect(attempt(input, "whole")).toBe(true);
  });
});
