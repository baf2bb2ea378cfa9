import {
  checkPass,
  definePass,
  draw,
  formatDiagnostics,
  interpret,
  loadShader,
  pipeline,
  prepare,
  run,
  wgslToTree,
} from "nanoshade";
import {
  BuildError,
  f32,
  GraphModuleBuilder,
  Has,
  retype,
  rewrite,
  rewriteBlock,
  TreeModuleBuilder,
  u32,
} from "nanoshade/ir";
import { assemble, disassemble } from "nanoshade/spirv";
import { listedPrograms, reduce, seedsFor } from "nanoshade/testing";
import { describe, expect, test } from "vitest";

const RACY = `@group(0) @binding(0) var<storage, read_write> total: u32;
  override step = 1u;
  @compute @workgroup_size(4) fn main() { total += step; }`;
const tree = wgslToTree.run(RACY).output;
const buffer = (more = {}) => [{ group: 0, binding: 0, data: new Uint32Array(1), ...more }];
const copying = definePass({ name: "copy", run: (input) => ({ ...input }) });
const nothing = () => {};

function expectRefused(_, call, message) {
  expect(call).toThrow(TypeError);
  expect(call).toThrow(message);
}

describe("a job", () => {
  const misspelt = { bindings: buffer(), detectRace: true };
  const hint = "a job has no field 'detectRace': did you mean 'detectRaces'?";
  const fragment = "@fragment fn main() -> @location(0) vec4f { return vec4f(); }";

  test.each([
    ["run", () => run(RACY, misspelt), hint],
    ["a loaded shader", () => loadShader(RACY).run(misspelt), hint],
    ["draw", () => draw(loadShader(fragment), misspelt, 1, 1), hint],
    ["interpret", () => interpret(tree, misspelt), hint],
    ["prepare", () => prepare(tree).run(misspelt), hint],
    ["a flag given as text", () => run(RACY, { bindings: buffer(), detectRaces: "false" }), 'but is "false"'],
    ["a binding", () => run(RACY, { bindings: buffer({ offset: 4 }) }), "@group(0) @binding(0) has no field 'offset'"],
    ["a binding that is not used", () => run(fragment, { bindings: buffer({ elment: 1 }) }), "did you mean 'element'?"],
    ["constants that the shader lacks", () => run(`override n: u32; ${RACY}`, { constant: {} }), "'constants'?"],
    ["loadShader", () => loadShader(RACY, { entrypoint: "main" }), "did you mean 'entryPoint'?"],
    ["a name in place of options", () => loadShader(RACY, "main"), 'needs an object of options, but was given "main"'],
    ["constants given too late", () => loadShader(RACY).run({ constants: { step: 2 } }), "give that to loadShader"],
    ["an entry point given too late", () => loadShader(RACY).run({ entryPoint: "other" }), "give that to loadShader"],
  ])("is checked: %s", expectRefused);

  test("may repeat what its shader was loaded with", () => {
    const specialization = { entryPoint: "main", constants: { step: 2 } };
    const bindings = buffer();
    loadShader(RACY, specialization).run({ ...specialization, bindings });
    expect(bindings[0].data[0]).toBe(8);
  });
});

test.each([
  ["an option", () => checkPass(copying, { run: 1 }), "checkPass has no option 'run': did you mean 'runs'?"],
  ["a flag", () => checkPass(copying, { mustChange: "no" }), "'mustChange' must be one of true, false"],
  ["departs", () => checkPass(copying, { departs: { rebind: nothing } }), "did you mean 'rebinds'?"],
  ["a tolerance", () => checkPass(copying, { departs: { tolerance: { absolut: 1 } } }), "did you mean 'absolute'?"],
  ["a bare tolerance", () => checkPass(copying, { departs: { tolerance: 0.1 } }), "'tolerance' needs an object"],
  ["a slot", () => checkPass(copying, { departs: { adds: [{ set: 1, binding: 0 }] } }), "has no field 'set'"],
  ["a pass's own departs", () => checkPass(pipeline({ ...copying, departs: { add: [] } })), "did you mean 'adds'?"],
  [
    "a weight",
    () => checkPass(copying, { programs: listedPrograms(wgslToTree.from, [RACY]), weights: { loop: 1 } }),
    "no weight 'loop'",
  ],
  [
    "a palette",
    () => checkPass(copying, { programs: { ...listedPrograms(wgslToTree.from, [RACY]), palettes: ["edge"] } }),
    'but is "edge"',
  ],
  ["seeds", () => seedsFor({ run: 1 }), "did you mean 'runs'?"],
])("checkPass refuses a misspelling in %s", expectRefused);

test.each([
  ["a field", () => definePass({ name: "p", run: nothing, require: [] }), "did you mean 'requires'?"],
  [
    "departs",
    () => definePass({ name: "p", run: nothing, departs: {} }),
    "give it to checkPass, or add it to the pass",
  ],
  ["a fact", () => definePass({ name: "p", run: nothing, removes: ["shortcircuit"] }), "the fact 'shortcircuit'"],
  ["a fact added later", () => pipeline({ ...copying, removes: ["shortcircuit"] }), "the fact 'shortcircuit'"],
  ["a rule", () => rewrite({ bulitin: nothing }), "a rewriter has no rule 'bulitin': did you mean 'builtin'?"],
  ["a rule beside 'only'", () => rewrite({ only: Has.Call, cal: nothing }), "did you mean 'call'?"],
  [
    "a rule for one block",
    () => rewriteBlock(tree.functions[0].body, { breakIf: nothing }),
    "did you mean 'break-if'?",
  ],
  ["a rule with nothing to retype", () => retype(tree, nothing, { lod: nothing }), "did you mean 'load'?"],
  ["bits given by name", () => rewrite({ only: "Call" }), "'only' must be made of 'Has' bits"],
  ["a rule that is no function", () => rewrite({ call: true }), "'call' must be a function"],
])("a pass refuses %s that would be ignored", expectRefused);

test.each([
  ["assemble", () => assemble("", { versoin: "1.3" }), "did you mean 'version'?"],
  ["disassemble", () => disassemble(assemble(""), { rawIDs: true }), "did you mean 'rawIds'?"],
  ["formatDiagnostics", () => formatDiagnostics([], { colour: true }), "did you mean 'color'?"],
])("%s refuses an unknown option", expectRefused);

test("reduce refuses an unknown option", async () => {
  await expect(reduce(RACY, () => true, { stayValid: false })).rejects.toThrow("did you mean 'staysValid'?");
});

const inBody = (write) => (m) => m.function("f", {}, write);
const withInput = (field) => (m) =>
  m.entryPoint("f", { stage: "fragment", parameters: { x: { type: f32, location: 0, ...field } } }, nothing);

test.each([
  ["acess", (m) => m.global("g", u32, { space: "storage", acess: "read_write", group: 0, binding: 0 })],
  ["default", (m) => m.override("o", u32, { default: 1 })],
  ["params", (m) => m.function("f", { params: {} }, nothing)],
  ["results", (m) => m.entryPoint("f", { stage: "fragment", results: f32 }, nothing)],
  ["interpolate", withInput({ interpolate: "flat" })],
  ["flatt", withInput({ interpolation: "flatt" })],
  ["centre", withInput({ sampling: "centre" })],
  ["relax", inBody((b) => b.variable(b.u32(0), "v", { relax: true }))],
  ["fallThrough", inBody((b) => b.switch(b.u32(0), [{ selectors: [0], body: nothing, fallThrough: true }]))],
  ["relax", () => inBody((b) => b.register(u32, "r", { relax: true }))(new GraphModuleBuilder())],
])("a builder refuses '%s'", (word, build) => {
  expect(() => build(new TreeModuleBuilder())).toThrow(BuildError);
  expect(() => build(new TreeModuleBuilder())).toThrow(new RegExp(`['"]${word}['"]`));
});

test("a definition can start from another pass", () => {
  expect(definePass({ ...copying, run: nothing })).toMatchObject({ name: "copy", transform: nothing });
});
