import { compile } from "nanoshade";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Dawn } from "../support/dawn.ts";
import { STRETCHES } from "../support/limits.ts";
import { openSpirvTools } from "../support/spirv-tools.ts";

let dawn: Dawn;
beforeAll(async () => {
  dawn = await Dawn.open("null");
});
afterAll(() => dawn.close());

test.each(Object.entries(STRETCHES))(
  "%s: we go as far as Dawn does, with valid SPIR-V",
  async (_, { most, source }) => {
    expect(await dawn.validate(source(2))).toEqual([]);
    expect(await dawn.validate(source(most + 1))).toContainEqual(expect.objectContaining({ severity: "error" }));
    expect(openSpirvTools().validate(compile(source(most), { to: "spirv" }).output)).toBeUndefined();
  },
);
