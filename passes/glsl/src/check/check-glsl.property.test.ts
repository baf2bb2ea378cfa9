import { compile, run } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { expect, test } from "vitest";
import { generateGlsl, INPUT_WORDS, inputsFor, jobFor } from "../../../../test/support/glsl-generator.ts";

function outputs(seed, shape, to) {
  const job = jobFor(seed);
  run(compile(generateGlsl(seed, shape), { from: glsl, to, stage: "compute" }).output, job);
  return [...job.bindings[0].data.slice(INPUT_WORDS)];
}

test("a program computes the same whether its inputs are folded or read, and its conversions written or implied", () => {
  for (let seed = 0; seed < 8; seed++) {
    const expected = outputs(seed, { version: 450 }, "wgsl");
    expect(expected.some(Boolean)).toBe(true);
    expect(outputs(seed, { version: 310, inputs: inputsFor(seed) }, "spirv"), `seed ${seed}`).toEqual(expected);
  }
});
