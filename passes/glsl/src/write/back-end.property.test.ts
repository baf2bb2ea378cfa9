import { pipeline } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { ONE_ENTRY_POINT, toVulkanGlsl } from "../../../../test/support/glsl-output.ts";
import { glslFrontEnd } from "../front-end.ts";

const read = (text, stage) => pipeline(glslFrontEnd.read).run(text, { stage }).output;

test("what is written, read back by our own front end, computes what the WGSL does", () => {
  const weights = { f16: 0, subgroups: 0, bufferViews: 0 };
  expect(checkPass(toVulkanGlsl(read), { ...ONE_ENTRY_POINT, runs: 10, weights }).agreed).toBeGreaterThan(10);
});
