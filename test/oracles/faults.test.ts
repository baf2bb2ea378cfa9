/** Shaders whose meaning a translation once changed in silence. Each is checked in its instructions and on the drivers. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { check, compile, reflect, run } from "nanoshade";
import { assemble, disassemble } from "nanoshade/spirv";
import { afterAll, describe, expect, test } from "vitest";
import { Dawn } from "../support/dawn.ts";
import { bytesOf, CLEAR_COLOR } from "../support/driver-job.ts";
import { compileGlsl } from "../support/glslang.ts";
import { portedResources, portedStage } from "../support/ported-job.ts";
import { openSpirvTools } from "../support/spirv-tools.ts";
import { openVulkan } from "../support/vulkan.ts";

const [vulkan, tools, dawn] = [openVulkan(), openSpirvTools(), await Dawn.open("lavapipe")];
afterAll(() => {
  vulkan.close();
  dawn.close();
});

const textOf = (name) => readFileSync(join(import.meta.dirname, "../faults", name), "utf8");

const TARGETS = { "shared-blocks-alias.comp": "vulkan1.2", "workgroup-size-spec-id.comp": "vulkan1.3" };

function shaderOf(name) {
  const kind = name.split(".")[1];
  if (kind === "wgsl") return textOf(name);
  return kind === "spvasm"
    ? assemble(textOf(name))
    : compileGlsl(textOf(name), kind, ["--target-env", TARGETS[name] ?? "vulkan1.1"]);
}

function spirvOf(shader, options = {}) {
  const { output } = compile(shader, { to: "spirv", ...options });
  expect(tools.validate(output)).toBeUndefined();
  return output;
}

const refusalsOf = (shader) =>
  check(shader).map(({ code, message }) => /'relax' accepts this loss as "(.+?)"/.exec(message)?.[1] ?? code);

const storage = (binding, words) => ({ group: 0, binding, usage: "storage", data: bytesOf(Uint32Array.from(words)) });
const wordsOf = (bytes) => [...new Uint32Array(bytes.slice().buffer)];

/** The job and the result that a file's comments state, unless they are given. */
function jobOf(name, given) {
  const [, input, output] = /input: (\[.*?\]) output: (\[.*?\])/.exec(textOf(name)) ?? [];
  const { inputs = [JSON.parse(input)], expected = JSON.parse(output), constants = {} } = given;
  const workgroups = [Number(/groups: (\d+)/.exec(textOf(name))?.[1] ?? 1), 1, 1];
  return { entryPoint: "main", workgroups, buffers: inputs.map((words, i) => storage(i, words)), constants, expected };
}

const onVulkan = (words, job) => wordsOf(vulkan.run({ ...job, words, specialization: job.constants })[0]);
const onDawn = async (source, job) => wordsOf((await dawn.run({ ...job, source }))[0]);

function interpreted(shader, { workgroups, constants, buffers }) {
  const bindings = buffers.map((buffer) => ({ ...buffer, data: buffer.data.slice() }));
  run(shader, { workgroups, constants, bindings });
  return wordsOf(bindings[0].data);
}

describe.each([false, true])("with optimize: %s", (optimize) => {
  // biome-ignore format: a table reads best with a row to a line
  test.each([
    ["precise-two-sum.comp", [/(NoContraction[\s\S]*){3}/], ["precise"]],
    ["rounding-mode-dropped.spvasm", [/FPRoundingMode RTZ/], []],
    ["nmin-nan.comp", [/NMin/, /NMax/, /NClamp/], []],
    ["nan-test-optimized.wgsl", [], []],
    ["fence-divergent-then-barrier.comp", [/OpMemoryBarrier %uint_1 %uint_264/, /^(?![\s\S]*(OpControlBarrier[\s\S]*){2})/], []],
    ["coherent-last-group.comp", [/Coherent/, /OpMemoryBarrier %uint_1 %uint_72/, /^(?![\s\S]*OpControlBarrier)/], ["memory-scope"]],
    ["acquire-release.comp", [/Logical Vulkan/, /OpAtomicStore %\w+ %uint_1 %uint_68/, /MakePointerAvailable\|NonPrivatePointer %uint_1/], ["memory-order"]],
    ["coherent-no-barrier.comp", [/Coherent/, /(OpLoad .* Volatile[\s\S]*){3}/], ["volatile", "coherent"]],
    ["aliased-buffer-views.comp", [], ["aliasing"]],
    ["float-controls.comp", [/SignedZeroInfNanPreserve 32/, /MaximallyReconvergesKHR/, /OpFMul/], ["execution-mode"], { inputs: [[0xbf800000]], expected: [0x80000000] }],
    ["workgroup-size-spec-id.comp", [], [], { inputs: [[0, 0, 0, 0]], expected: [4, 4, 4, 4], constants: { 0: 4 } }],
    ["barrier-through-private.comp", [], [], { inputs: [[0]], expected: [1] }],
    ["barrier-bound-from-unqualified.comp", [], [], { inputs: [[0], [3]], expected: [12] }],
    ["uniform-load-round-trip.wgsl", [], []],
  ])("%s", async (name, kept, lost, given = {}) => {
    const [shader, job] = [shaderOf(name), jobOf(name, given)];
    const spirv = spirvOf(shader, { optimize });
    for (const pattern of kept) expect(disassemble(spirv)).toMatch(pattern);
    expect(onVulkan(spirv, job)).toEqual(job.expected);
    for (const each of [shader, spirv]) {
      expect(interpreted(each, job)).toEqual(job.expected);
      expect(refusalsOf(each)).toEqual(lost);
      const { output, relaxed } = compile(each, { to: "wgsl", optimize, relax: lost });
      expect(relaxed.map(({ guarantee }) => guarantee)).toEqual(lost);
      expect(await dawn.validate(output)).toEqual([]);
      if (lost.length === 0) expect(await onDawn(output, job)).toEqual(job.expected);
    }
  });

  test("override-default.wgsl", async () => {
    const job = jobOf("override-default.wgsl", { inputs: [[0]], expected: [5], constants: { 0: 0, 1: 5 } });
    const spirv = spirvOf(shaderOf("override-default.wgsl"), { optimize });
    // The divisor is chosen, and is not the constant that the host set to zero.
    expect(disassemble(spirv)).toMatch(/(%\w+) = OpSpecConstantOp %int Select[\s\S]*SDiv %int_10 \1/);
    const ported = compile(spirv, { to: "wgsl", optimize }).output;
    expect([onVulkan(spirv, job), interpreted(spirv, job), await onDawn(ported, job)]).toEqual([[5], [5], [5]]);
    expect(await onDawn(ported, { ...job, constants: { 0: 5 } })).toEqual([2]);
  });

  test("shared-blocks-alias.comp is refused on every route", () => {
    const shader = shaderOf("shared-blocks-alias.comp");
    for (const to of ["spirv", "wgsl"])
      expect(() => compile(shader, { to, optimize, relax: true })).toThrow("alias one storage");
    expect(() => run(shader)).toThrow("aliases another block");
  });

  test("spec-constant-fixed.comp is refused, or given its value", () => {
    const shader = shaderOf("spec-constant-fixed.comp");
    expect(() => spirvOf(shader, { optimize })).toThrow(/'N' \(SpecId 0\).*'relax'/);
    const job = jobOf("spec-constant-fixed.comp", { inputs: [[0]], expected: [3] });
    expect(onVulkan(spirvOf(shader, { optimize, constants: { 0: 3 } }), job)).toEqual([3]);
  });

  test("invariant.vert keeps both marks", () => {
    const shader = shaderOf("invariant.vert");
    expect(disassemble(spirvOf(shader, { optimize })).match(/Invariant/g)).toHaveLength(2);
    expect(compile(shader, { to: "wgsl", optimize }).output).toMatch(/@invariant/);
  });

  test("interface-lost.wgsl keeps its depth mode, its size and its texture's access", () => {
    const once = spirvOf(shaderOf("interface-lost.wgsl"), { optimize });
    for (const spirv of [once, spirvOf(once, { optimize })]) {
      expect(disassemble(spirv)).toMatch(/DepthLess/);
      expect(disassemble(spirv)).not.toMatch(/NonReadable/);
      expect(JSON.stringify(reflect(spirv))).toContain('"minBindingSize":68');
      expect(compile(spirv, { to: "wgsl" }).output).toContain("@builtin(frag_depth, less)");
    }
  });

  const vertex = {
    entryPoint: "main",
    words: compileGlsl(
      `#version 450
      layout(location = 0) out float x;
      void main() { gl_Position = vec4(gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0.25, 1); x = gl_Position.x; }`,
      "vert",
    ),
  };

  const drawOnVulkan = (words, job) =>
    vulkan.draw({ buffers: [], ...job, vertex, fragment: { words, entryPoint: "main" } });

  function drawOnDawn(shader, given, options = {}) {
    const job = { buffers: [], ...given };
    const results = [vertex.words, shader].map((each) =>
      compile(each, { to: "wgsl", flipY: true, optimize, ...options }),
    );
    const [ported, fragment] = results.map((result) => portedStage({ entryPoint: "main" }, result));
    return dawn.draw({ ...job, vertex: ported, fragment, ...portedResources(job, results) });
  }

  /** The picture of the original, which both translations must draw too. */
  async function drawnAlike(name, job, pattern) {
    const shader = shaderOf(name);
    const spirv = spirvOf(shader, { optimize });
    expect(disassemble(spirv)).toMatch(pattern);
    const original = drawOnVulkan(shader, job);
    expect(drawOnVulkan(spirv, job)).toEqual(original);
    expect(await drawOnDawn(shader, job)).toEqual(original);
    return original;
  }

  test("kill-in-callee.frag ends the invocation", async () => {
    const { color } = await drawnAlike("kill-in-callee.frag", {}, /OpKill/);
    expect([...color.slice(0, 4), color[8], color[12]]).toEqual([...CLEAR_COLOR, 2.25, 2.25]);
    // lavapipe ends a loop that only discarded invocations are in. The interpreter does not.
    const { output } = compile(shaderOf("kill-in-callee.frag"), { to: "wgsl", optimize });
    const invocations = [-1, -1, -1, -1].map((x) => ({ 0: [x] }));
    expect(run(output, { invocations }).invocations.map(({ discarded }) => discarded)).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test("fence-in-fragment.frag does not wait", async () => {
    const job = { side: 2, buffers: [storage(0, [0, 0, 0, 0, 0])] };
    const { buffers } = await drawnAlike(
      "fence-in-fragment.frag",
      job,
      /Coherent[\s\S]*OpMemoryBarrier %uint_1 %uint_72/,
    );
    expect(wordsOf(buffers[0])).toEqual([4, 0x3e800000, 0x3e800000, 0x3e800000, 0x3e800000]);
  });

  test("depth-layout.frag keeps its promise", async () => {
    const { depth } = await drawnAlike("depth-layout.frag", { writesColor: false }, /DepthGreater/);
    expect(depth[0]).toBeCloseTo(0.35);
  });

  const perSample = { side: 1, samples: 4, writesColor: false, buffers: [storage(0, new Array(8).fill(0))] };
  const seen = ({ buffers }) => [...new Float32Array(buffers[0].slice().buffer)];

  test("position-per-sample.frag is at the sample, or is refused", async () => {
    const shader = shaderOf("position-per-sample.frag");
    const atSamples = [0.375, 0.125, 0.875, 0.375, 0.125, 0.625, 0.625, 0.875];
    for (const words of [shader, spirvOf(shader, { optimize })])
      expect(seen(drawOnVulkan(words, perSample))).toEqual(atSamples);
    expect(refusalsOf(shader)).toEqual(["sample-position"]);
    expect(seen(await drawOnDawn(shader, perSample, { relax: true })).map(Math.floor)).toEqual(new Array(8).fill(0));
  });

  test("position-per-sample.wgsl is at the centre", async () => {
    const source = shaderOf("position-per-sample.wgsl");
    const spirv = spirvOf(source, { optimize });
    const draws = [
      drawOnVulkan(spirv, perSample),
      await drawOnDawn(source, perSample),
      await drawOnDawn(spirv, perSample),
    ];
    for (const drawn of draws) expect(seen(drawn)).toEqual(new Array(8).fill(0.5));
  });
});
