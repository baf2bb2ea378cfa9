import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as library from "nanoshade";
import { glsl } from "nanoshade/glsl";
import * as spirv from "nanoshade/spirv";
import { seedsFor } from "nanoshade/testing";
import { expect, test } from "vitest";
import { damageGlsl } from "./damage.ts";
import { survivesPorting } from "./survive.ts";

const subject = { library, spirv, judgeSpirv: spirv.verifyStructure };
const { seed: first, runs } = seedsFor({ runs: 300 });

const FOLDER = join(import.meta.dirname, "glsl");
const files = readdirSync(FOLDER).map((file) => ({ file, text: readFileSync(join(FOLDER, file), "utf8") }));
const everything = () => files.map((file) => library.compile([file], { from: glsl, to: "wgsl" }).output);

function attempt(file, text, what) {
  try {
    return survivesPorting({ file, text }, glsl, subject);
  } catch (cause) {
    throw new Error(`${what}: ${cause.message}`, { cause });
  }
}

test("damaged GLSL gives valid output or a located error, and leaves later compilations as they were", () => {
  const before = everything();
  const verdicts = new Set();
  for (let seed = first; seed < first + runs; seed++) {
    const { file, text } = files[seed % files.length];
    verdicts.add(attempt(file, damageGlsl(text, seed), `seed ${seed}`));
  }
  expect(verdicts.size).toBe(Math.min(runs, 2));
  expect(everything()).toEqual(before);
});

test("GLSL that is cut short at any length gives a located error", () => {
  const { file, text } = files[first % files.length];
  const whole = text.trimEnd();
  for (let length = 0; length <= whole.length; length++)
    expect(attempt(file, whole.slice(0, length), `length ${length}`)).toBe(length === whole.length);
});

test.each([
  "layout(component = 1) in float a; void main() {}",
  "layout(index = 0) out vec4 a; void main() {}",
  "layout(binding = 4294967295u) uniform sampler2D s; layout(location = 0) out vec4 a; void main() { a = texture(s, a.xy); }",
])("%s is refused, with a place", (text) => expect(attempt("a.frag", `#version 450\n${text}`, text)).toBe(false));
