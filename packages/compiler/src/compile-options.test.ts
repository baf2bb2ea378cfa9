import { expect, test } from "vitest";
import { pairOf } from "../../../test/support/linking.ts";
import { check } from "./check.ts";
import { compile } from "./compile.ts";

const { vertex, fragment } = pairOf([], []);

test.each([
  [{ optimise: true }, "has no option 'optimise': did you mean 'optimize'?"],
  [{ entrypoint: undefined }, "did you mean 'entryPoint'?"],
  [{ toString: 1 }, "has no option 'toString'"],
  [{ target: { extension: [] } }, "'target' has no option 'extension': did you mean 'extensions'?"],
  [{ target: { extensions: "f16" } }, "'target.extensions' must be a list or a set of names"],
  [{ target: ["f16"] }, "'target' must be an object"],
  [{ pushConstantBinding: { set: 0, binding: 1 } }, "'pushConstantBinding' has no option 'set'"],
  [{ pushConstantBinding: { binding: 1 } }, "'pushConstantBinding.group' must be a whole number"],
  [{ bindingShift: "16" }, "'bindingShift' must be a whole number"],
  [{ flipY: "false" }, "'flipY' must be true or false"],
  [{ constants: new Map([[0, 1]]) }, "'constants' must be an object"],
  [{ relax: "precise" }, "'relax' must be true, false or a list of guarantees"],
  [{ relax: ["presice"] }, `'relax' must be one of "precise"`],
  [{ entryPoints: { pixel: "main" } }, "'entryPoints' has no option 'pixel'"],
  [{ onlyStage: "vertex" }, "'onlyStage' is for stages that are given together"],
])("%j is an error on every route", (options, message) => {
  for (const shader of ["", vertex]) {
    for (const to of ["wgsl", "spirv"]) expect(() => compile(shader, { to, ...options })).toThrow(message);
    expect(() => check(shader, options)).toThrow(TypeError);
  }
});

test.each([
  [{ vertex, fragmnet: fragment }, {}, "has no stage 'fragmnet': did you mean 'fragment'?"],
  [{}, {}, "need a 'vertex', a 'fragment' or a 'compute'"],
  [{ vertex: "@vertex fn main() {}" }, {}, "the vertex stage must be SPIR-V"],
  [{ vertex }, { onlyStage: "fragment" }, "the options name the fragment stage, which is not given"],
  [new ArrayBuffer(4), {}, "a shader must be a string of WGSL, or a list of WGSL files, or SPIR-V"],
])("stages %# are an error", (stages, options, message) => {
  expect(() => compile(stages, { to: "wgsl", ...options })).toThrow(message);
});

test("an option that does nothing on a route, or is undefined, is accepted", () => {
  const options = {
    flipY: true,
    minify: true,
    debug: true,
    relax: true,
    target: { extensions: new Set() },
    file: undefined,
  };
  for (const to of ["wgsl", "spirv"]) expect(compile("", { to, ...options }).relaxed).toEqual([]);
  expect(check({ vertex, fragment, compute: undefined }, { to: "wgsl", ...options })).toEqual([]);
});
