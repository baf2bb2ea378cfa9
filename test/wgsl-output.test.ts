import { compile, wgslToSpirv } from "nanoshade";
import { afterAll, expect, test } from "vitest";
import { Dawn } from "./support/dawn.ts";
import { OWN_SHADERS } from "./support/shaders.ts";

const dawn = await Dawn.open("null");
afterAll(() => dawn.close());

test.each(OWN_SHADERS)("$id compiles to WGSL that Dawn accepts, and that compiles to itself", async ({ source }) => {
  const { output } = compile(source, { to: "wgsl" });
  expect((await dawn.validate(output)).filter(({ severity }) => severity === "error")).toEqual([]);
  expect(compile(output, { to: "wgsl" }).output).toBe(output);
});

test.each(OWN_SHADERS)("$id passes verification after every pass on the way to SPIR-V", ({ source }) => {
  expect(wgslToSpirv.run(source, { verify: true }).output).toEqual(compile(source, { to: "spirv" }).output);
});
