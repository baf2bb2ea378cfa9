import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { GUARANTEE_SOURCES } from "../support/guarantees.ts";
import { openSpirvTools } from "../support/spirv-tools.ts";

const tools = openSpirvTools();

test.each(Object.entries(GUARANTEE_SOURCES))("what is made of %s is valid SPIR-V", (_, source) => {
  for (let seed = 0; seed < 40; seed++) {
    for (const optimize of [false, true]) {
      const { output } = compile(source.generate(seed).program, { to: "spirv", optimize });
      expect(tools.validate(output), `seed ${seed}`).toBeUndefined();
    }
  }
});
