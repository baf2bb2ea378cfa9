import { compile, run } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { expect, test } from "vitest";
import { generateGlsl, jobFor } from "../../../../test/support/glsl-generator.ts";

function outputs(source, seed) {
  const job = jobFor(seed);
  run(compile(source, { from: glsl, to: "spirv", stage: "compute" }).output, job);
  return [...job.bindings[0].data];
}

test("marking operations as precise changes no result of the interpreter, which never fuses them", () => {
  for (let seed = 0; seed < 4; seed++) {
    const source = generateGlsl(seed, { version: 450 });
    expect(outputs(source.replace("void main()", "precise trace, g1, g2;\n$&"), seed), `seed ${seed}`).toEqual(
      outputs(source, seed),
    );
  }
});
