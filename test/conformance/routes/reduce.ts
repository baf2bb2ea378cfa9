/** Plants a fault, and has the reducer find it again. */

import { CheckFailure, listedPrograms, reduce, searchForFault } from "@nanoshade/testing";
import { definePass, PassError, pipeline, wgslToTree } from "nanoshade";
import { f32, rewrite } from "nanoshade/ir";
import { disassemble } from "nanoshade/spirv";
import type { Program } from "../../support/corpus.ts";
import { Failure, type Route } from "../suite.ts";
import { expectValidSpirv } from "./translate.ts";

const MOST_LINES = 19;
const MOST_SECONDS = 60;
const MOST_INSTRUCTIONS = 80;
const MOST_SEEDS = 20;

const MARK = "1234.5";

/** Stands for a compiler that crashes on one constant, and only where it is an operand. */
const crashing = definePass({
  name: "crashing",
  run: rewrite({
    builtin({ args }) {
      if (args.some((arg) => arg.kind === "constant" && arg.op.value === Number(MARK))) throw new Error("planted");
      return undefined;
    },
  }),
});

/** Stands for one that miscompiles: the fault shows only in what the shader computes. */
const miscompiling = definePass({
  name: "miscompiling",
  run: rewrite({
    builtin: ({ op, type, args }, b) => (op.name === "*" && type === f32 ? b.op("+", ...args) : undefined),
  }),
});

function crashes(source: string): boolean {
  try {
    pipeline(wgslToTree, crashing).run(source);
    return false;
  } catch (error) {
    if (error instanceof PassError) return error.pass === crashing.name;
    throw error;
  }
}

function isMiscompiled(source: string, seed: number): boolean {
  try {
    searchForFault(miscompiling, {
      programs: listedPrograms(wgslToTree.from, [source]),
      seed,
      runs: 1,
      inputs: 4,
      shrinks: 0,
    });
    return false;
  } catch (error) {
    if (error instanceof CheckFailure) return error.kind === "behaviour";
    throw error;
  }
}

/** Changes the first float, from the middle of the text on, that makes the crashing pass crash. */
function withMark(source: string): string {
  const floats = [...source.matchAll(/(?<=[*+-] \(?)\d+\.\d+/g)];
  const middle = floats.findIndex(({ index }) => index > source.length / 2);
  for (const { index, 0: text } of [...floats.slice(middle), ...floats]) {
    const marked = source.slice(0, index) + MARK + source.slice(index + text.length);
    if (crashes(marked)) return marked;
  }
  throw new Failure("there is no place to plant the fault");
}

/** A shader, and the test that it and its smaller versions must fail. */
type Planted = readonly [shader: string, stillFails: (source: string) => boolean];

/** Not every input shows a wrong product: the fragment may be discarded either way. */
function withTellingInputs(source: string): Planted {
  for (let seed = 0; seed < MOST_SEEDS; seed++) {
    if (isMiscompiled(source, seed)) return [source, (smaller) => isMiscompiled(smaller, seed)];
  }
  throw new Failure("no input shows the fault");
}

const reducing =
  (plant: (source: string) => Planted): Route<Program<string>> =>
  async ({ source }, tools) => {
    const [planted, stillFails] = plant(source);
    const start = performance.now();
    const reduced = await reduce(planted, stillFails);
    const seconds = (performance.now() - start) / 1000;
    if (!stillFails(reduced)) throw new Failure("the fault was lost", reduced);
    const error = (await (await tools.dawnValidator()).validate(reduced)).find(({ severity }) => severity === "error");
    if (error) throw new Failure(`Dawn: ${error.message}`, reduced);
    if (reduced.trimEnd().split("\n").length > MOST_LINES) throw new Failure(`over ${MOST_LINES} lines`, reduced);
    if (seconds >= MOST_SECONDS) throw new Failure(`over ${MOST_SECONDS} seconds`, `${seconds.toFixed(1)} seconds`);
  };

export const findsCrash = reducing((source) => [withMark(source), crashes]);
export const findsMiscompilation = reducing(withTellingInputs);

/** The fault is to have the opcode of the middle instruction of the functions. spirv-val sees every version. */
export const findsOpcode: Route<Program<Uint8Array>> = async ({ source }, tools) => {
  const opcodesOf = (module: Uint8Array | Uint32Array): string[] => disassemble(module).match(/(?<= )Op\w+/g) ?? [];
  const all = opcodesOf(source);
  const wanted = all[(all.indexOf("OpFunction") + all.length) >> 1];
  const reduced = await reduce(source, (module) => {
    expectValidSpirv(module, tools);
    return opcodesOf(module).includes(wanted);
  });
  const left = opcodesOf(reduced);
  if (!left.includes(wanted)) throw new Failure("the fault was lost", disassemble(reduced));
  if (left.length > MOST_INSTRUCTIONS)
    throw new Failure(`over ${MOST_INSTRUCTIONS} instructions`, `${left.length} for ${wanted}`);
};
