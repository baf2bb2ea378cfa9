import { pipelineFor } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { checkPass } from "nanoshade/testing";
import { wgsl } from "nanoshade/wgsl";
import { expect, test } from "vitest";
import { openGlslang } from "../support/glslang-library.ts";

const glslang = openGlslang();

const stageOf = (text) =>
  text.includes("local_size_x") ? "compute" : text.includes(" gl_PointSize = ") ? "vertex" : "fragment";

const throughGlslang = { ...glsl, runnable: (text) => glslang.compile(text, stageOf(text)) };

test("Vulkan's GLSL, compiled by glslang, computes what the WGSL does", () => {
  const report = checkPass(pipelineFor({ from: wgsl, to: throughGlslang }), {
    runs: Number(process.env.RUNS ?? 40),
    seed: Number(process.env.SEED ?? 0),
    effort: 0,
    mayRefuse: true,
    departs: { inputs: (job) => job },
    standard: "wgsl",
    options: ({ entryPoint, constants }) => ({ entryPoint, constants, glslVersion: "450" }),
  });
  console.log(report);
  expect(report.agreed).toBeGreaterThan(0);
}, 900_000);
