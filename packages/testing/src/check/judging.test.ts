import { SourceError } from "@nanoshade/pipeline";
import { definePass, pipeline, wgslToSpirv } from "nanoshade";
import { FACTS, wgslLanguage } from "nanoshade/ir";
import { parse, typecheck } from "nanoshade/passes";
import { spirvLanguage } from "nanoshade/spirv";
import { describe, expect, test } from "vitest";
import { CheckFailure, listedPrograms, searchForFault } from "../index.ts";

const toTree = pipeline(parse, typecheck);

/** A pass over Tree that does what replacing some text would. */
const edit = (from, to, more = {}) =>
  definePass({
    name: "edit",
    introduces: Object.keys(FACTS).filter(
      (fact) => /guard|local-declaration|short-circuit|emulated|composite$/.test(fact) && !/^(un|io)/.test(fact),
    ),
    run(tree) {
      const edited = tree.source.replaceAll(from, to);
      return edited === tree.source ? tree : toTree.run(edited).output;
    },
    ...more,
  });

const check = (source, pass, options = {}) =>
  searchForFault(pass, { programs: listedPrograms(wgslLanguage, [source]), runs: 24, shrinks: 0, ...options });

function failureOf(source, pass, options) {
  try {
    check(source, pass, options);
  } catch (error) {
    if (error instanceof CheckFailure) return error;
    throw error;
  }
  throw new Error("the check passed");
}

const headline = (...args) => failureOf(...args).message.split("\n")[0];

const shared = (body) => `
@group(0) @binding(0) var<storage, read_write> out: array<u32, 16>;
@group(0) @binding(1) var<storage, read_write> total: atomic<u32>;
@group(0) @binding(2) var image: texture_storage_1d<r32uint, read_write>;
var<workgroup> tile: array<u32, 4>;
var<workgroup> count: atomic<u32>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { ${body} }`;

const floats = (body) => `
@group(0) @binding(0) var<storage> a: vec4f;
@group(0) @binding(1) var<storage, read_write> out: vec4f;
@compute @workgroup_size(1) fn main() { ${body} }`;

const fragment = (body) => `
@group(0) @binding(0) var<storage, read_write> total: atomic<u32>;
@fragment fn main(@location(0) p: vec2f) -> @location(0) f32 { ${body} }`;

describe("shared memory", () => {
  test.each([
    ["workgroup", "tile[i] = i + 1; workgroupBarrier(); out[i] = tile[0];", "workgroupBarrier();", ""],
    ["storage", "out[i] = 1; storageBarrier(); out[i + 4] = out[0];", "storageBarrier", "workgroupBarrier"],
    [
      "texture",
      "if i == 0 { textureStore(image, 0, vec4u(1)); } textureBarrier(); out[i] = textureLoad(image, 0).x;",
      "textureBarrier();",
      "",
    ],
  ])("a race in %s memory fails although the results are the same", (space, body, from, to) => {
    expect(headline(shared(body), edit(from, to))).toMatch(`adds a data race in ${space} memory: nothing orders the`);
  });

  test("so does a race between workgroups", () => {
    const source = `@group(0) @binding(0) var<storage, read_write> out: u32;
      @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) { if all(id == vec3u()) { out = 1; } }`;
    expect(headline(source, edit("all(id == vec3u())", "true"))).toMatch(/data race .* by another workgroup/);
  });

  test("a race is shrunk", () => {
    const source = shared("out[i + 8] = 3; tile[i] = i + 1; workgroupBarrier(); out[i] = tile[0];");
    const { kind, shader } = failureOf(source, edit("workgroupBarrier();", ""), { shrinks: 500 });
    expect([kind, shader.includes("+ 8")]).toEqual(["race", false]);
  });

  test("a race that was there excuses its own variable, and no other", () => {
    const source = shared("out[15] = i; tile[i] = i; workgroupBarrier(); out[i] = tile[0] + 1;");
    expect(check(source, edit("out[15] = i", "out[15] = 3 - i")).reasons).toHaveProperty([
      "the results differ after a data race",
    ]);
    expect(failureOf(source, edit("workgroupBarrier();", "")).kind).toBe("race");
    expect(failureOf(source, edit("+ 1", "+ 2")).kind).toBe("behaviour");
  });

  test.each([
    ["atomicAdd(&total, 1);", "atomicStore(&total, atomicLoad(&total) + 1);"],
    ["out[i] = atomicExchange(&total, i);", "out[i] = atomicLoad(&total); atomicStore(&total, i);"],
  ])("%s is not a load and a store", (from, to) => {
    expect(headline(shared(from), edit(from, to))).toMatch("adds a lost update");
  });

  test("a fault that needs another order names its schedule", () => {
    const source = shared("if i == 0 { atomicStore(&count, 7); } workgroupBarrier(); out[i] = atomicLoad(&count);");
    const { message, job } = failureOf(source, edit("workgroupBarrier();", ""));
    expect(message).toMatch("under schedule 1, in which the last invocation goes first");
    expect(job.schedule).toBe(1);
  });

  test("a fault that needs invocations to take turns is found", () => {
    const to = "atomicAdd(&total, max(atomicLoad(&total), 9) - atomicLoad(&total) + 0);";
    const source = shared(
      "if i == 0 { atomicStore(&total, 0); } storageBarrier(); atomicMax(&total, 0); atomicMax(&total, 9);",
    );
    expect(headline(source, edit("atomicMax(&total, 9);", to))).toMatch("take turns at each shared access");
  });

  test("the order of atomics is not held against a pass, but their sum is", () => {
    const source = shared("out[i] = atomicAdd(&total, 1); out[i + 4] = atomicAdd(&total, 2);");
    expect(check(source, edit("; out[i + 4]", "; workgroupBarrier(); out[i + 4]")).inconclusive).toBeGreaterThan(0);
    expect(headline(source, edit("1); out[i + 4]", "2); workgroupBarrier(); out[i + 4]"))).toMatch("total was");
    expect(headline(source, edit("atomicAdd(&total, 1)", "atomicAdd(&total, 1) + 1"))).toMatch("out[0] was");
  });
});

describe("subgroups and quads", () => {
  test("subgroups come in other sizes", () => {
    const source = `enable subgroups; @group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
      @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) { out[i] = subgroupAdd(1u); }`;
    expect(failureOf(source, edit("subgroupAdd(1u)", "min(subgroupAdd(1u), 32)")).job.subgroupSize).toBeGreaterThan(32);
  });

  test("some fragments are helpers", () => {
    const source = `enable subgroups; @group(0) @binding(0) var<storage, read_write> total: atomic<u32>;
      @fragment fn main(@builtin(position) p: vec4f) { atomicAdd(&total, 1); }`;
    const once = "if u32(p.x) % 2 + u32(p.y) % 2 == 0 { atomicAdd(&total, 4); }";
    expect(failureOf(source, edit("atomicAdd(&total, 1);", once)).message).toMatch("helper_invocation");
  });

  test("a store is not moved across a discard", () => {
    const [store, discard] = ["atomicAdd(&total, 1);", "if p.x > 0 { discard; }"];
    expect(failureOf(fragment(`${store}${discard} return 1;`), edit(store + discard, discard + store)).kind).toBe(
      "behaviour",
    );
  });
});

describe("an open result", () => {
  const INFINITE = "let big = 1 / (a.x - a.x);";

  test.each([
    ["data", "out.x = big + 1;", "big + 1", "0.0"],
    ["a branch that was not taken", "if big < 0 { out.x = 1; }", "big < 0", "true"],
    ["a variable set in a call", "var v = 0.0; if big < 0 { put(&v); } out.x = v;", "big < 0", "true"],
    ["a loop", "var n = 0.0; while n < 3 { if big > 0 { break; } n += 1; } out.x = n;", "big > 0", "false"],
    ["an index", "var v = array(1.0, 2.0); v[u32(big > 0)] = 5; out.x = v[0];", "big > 0", "false"],
  ])("excuses what depends on it through %s, and nothing else", (_, body, from, to) => {
    const source = `${floats(`${INFINITE} ${body} out.y = a.y;`)} fn put(p: ptr<function, f32>) { *p = 1; }`;
    expect(check(source, edit(from, to)).reasons).toEqual({ "the results differ after a NaN or an infinity": 48 });
    expect(headline(source, edit("= a.y", "= a.z"))).toMatch("out[1] was");
  });

  test("in one component does not excuse the next", () => {
    const source = floats("out = sqrt(vec4f(-1 - abs(a.x), 4, 4, 4));");
    expect(headline(source, edit("4, 4, 4", "9, 4, 4"))).toMatch("out[1] was 2, and is now 3");
  });

  test("may decide a discard", () => {
    const source = fragment("if 1 / (p.x - p.x) > 0 { discard; } return 1;");
    expect(check(source, edit("> 0", "< 0")).inconclusive).toBe(48);
  });

  test("is not what a copy or a bit test of an infinity gives", () => {
    const source = floats(
      "let x = bitcast<f32>(0x7f800000 | (bitcast<u32>(a.x) & 0)); out.x = x + 1; out.y = f32(bitcast<u32>(x) > 9);",
    );
    expect(headline(source, edit("> 9", "< 9"))).toMatch("out[1] was 1");
  });
});

describe("the standard 'wgsl'", () => {
  const standard = "wgsl";

  test.each([
    ["a.x + a.y + a.z", "a.x + (a.y + a.z)"],
    ["a.x * a.y * a.z", "a.x * (a.y * a.z)"],
    ["a.x / a.y", "a.x * (1 / a.y)"],
    ["mix(a.x, a.y, a.z)", "a.x + (a.y - a.x) * a.z"],
    ["pow(abs(a.x), a.y)", "exp2(a.y * log2(abs(a.x)))"],
    ["tan(a.x)", "sin(a.x) / cos(a.x)"],
    ["normalize(a).x", "a.x * inverseSqrt(dot(a, a))"],
    ["floor(a.x / 49 * 49 / 41 * 41)", "floor(a.x)"],
    ["f32(a.x / 7 * 7 < a.x)", "0.0"],
    ["a.x * 1", "select(a.x, 0, abs(a.x) < 1e-38)"],
  ])("accepts %s as %s, which the default does not", (from, to) => {
    const [source, pass] = [floats(`out.x = ${from};`), edit(from, to)];
    expect(check(source, pass, { standard, runs: 300 }).agreed).toBeGreaterThan(200);
    expect(failureOf(source, pass, { runs: 300 }).kind).toBe("behaviour");
  });

  test.each([
    ["a.x - a.y * a.z", "fma(a.y, a.z, -a.x)"],
    ["a.x * a.y", "quantizeToF16(a.x * a.y)"],
    ["a.x / 3", "a.x * 0.3333"],
    ["round(a.x)", "floor(a.x + 0.5)"],
    ["fract(a.x)", "a.x - trunc(a.x)"],
    ["sin(a.x)", "a.x - a.x * a.x * a.x / 6"],
    ["a.x * a.y", "a.x / (1 / a.y - 1 / a.y)"],
  ])("rejects %s as %s", (from, to) => {
    expect(headline(floats(`out.x = ${from};`), edit(from, to), { standard })).toMatch("where WGSL allows an error of");
  });

  test("lets dpdx be fine, but not dpdxCoarse, and not dpdy", () => {
    expect(check(fragment("return dpdx(p.x);"), edit("dpdx", "dpdxFine"), { standard }).agreed).toBeGreaterThan(24);
    expect(failureOf(fragment("return dpdx(p.x);"), edit("dpdx", "dpdxFine")).kind).toBe("behaviour");
    expect(failureOf(fragment("return dpdxCoarse(p.x);"), edit("Coarse", "Fine"), { standard }).kind).toBe("behaviour");
    expect(failureOf(fragment("return dpdx(p.x);"), edit("dpdx", "dpdy"), { standard }).kind).toBe("behaviour");
  });

  test("reports the error, and the overflows", () => {
    const { accuracy } = check(floats("out.x = a.x / 7;"), edit("/ 7", "* (1.0 / 7)"), { standard });
    expect(accuracy).toMatchObject({ worstUlps: 1, percentile99Ulps: 1, overflows: 0 });
    const average = check(floats("out.x = a.x / 2 + a.y / 2;"), edit("a.x / 2 + a.y / 2", "(a.x + a.y) / 2"), {
      standard,
    });
    expect(average.accuracy.overflows).toBeGreaterThan(0);
  });
});

test("a tolerance does not hide an overflow", () => {
  const [source, pass] = [floats("out.x = a.x / 2 + a.y / 2;"), edit("a.x / 2 + a.y / 2", "(a.x + a.y) / 2")];
  expect(headline(source, pass, { departs: { tolerance: { absolute: 1, relative: 1 } } })).toMatch(
    /overflow: .* now -?Infinity/,
  );
});

describe("the interface", () => {
  const source = `enable dual_source_blending;
    struct Light { color: vec3f, @size(20) power: f32 }
    struct Colors { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
    @group(0) @binding(0) var<storage, read> light: Light;
    @group(0) @binding(1) var<uniform> unused: f32;
    @id(3) override gain = 2.0;
    @vertex fn place() -> @builtin(position) @invariant vec4f { return vec4f(light.power); }
    @fragment fn paint(@location(1) @interpolate(linear, centroid) uv: vec2f) -> Colors { return Colors(); }
    @compute @workgroup_size(8) fn idle() { _ = &light; }`;

  test.each([
    ["@interpolate(linear, centroid)", "", "inputs", "was (linear, centroid), and is now (perspective, center)"],
    ["@location(1)", "@location(2)", "inputs", "the input @location(1) of the entry point 'paint' is gone"],
    ["@invariant", "", "outputs", "was present, and is now absent"],
    ["0) @blend_src(0) a: vec4f, @location(0) @blend_src(1)", "0) a: vec4f, @location(1)", "outputs", "@blend_src(0)"],
    ["@workgroup_size(8)", "@workgroup_size(4, 2)", "workgroup-size", "was (8, 1, 1), and is now (4, 2, 1)"],
    ["@size(20)", "", "bindings", "the size of the resource at @group(0) @binding(0) was 32 bytes"],
    ["storage, read", "uniform", "bindings", "was storage, and is now uniform"],
    ["@id(3)", "@id(4)", "overrides", "the override @id(3) is gone"],
    ["gain = 2.0", "gain = 3.0", "overrides", "was 2, and is now 3"],
    ["_ = &light;", "", "bindings", "'idle' no longer uses the resource at @group(0) @binding(0)"],
    ["fn idle", "fn rest", "entry-points", "the entry point 'idle' is gone"],
  ])("has %s", (from, to, part, message) => {
    const failure = failureOf(source, edit(from, to));
    expect(failure.kind).toBe("interface");
    expect(failure.message).toContain(message);
    expect(failure.message).toContain(`{ interface: ["${part}"] }`);
  });

  test("may change where a pass says so, and only there", () => {
    const departs = { interface: ["outputs"] };
    expect(check(source, edit("@invariant", ""), { departs }).agreed).toBeGreaterThan(0);
    expect(failureOf(source, edit("@id(3)", "@id(4)"), { departs }).kind).toBe("interface");
    const excused = { ...definePass({ name: "excused", run: (tree) => ({ ...tree }) }), departs };
    expect(failureOf(source, pipeline(excused, edit("@invariant", ""))).pass).toBe("edit");
    expect(() => check(source, excused, { departs: { interface: ["output"] } })).toThrow(/must be one of/);
  });

  test.each([
    ["light", "lamp"],
    ["@group(0) @binding(1) var<uniform> unused: f32;", ""],
    ["fn idle()", "fn idle(@builtin(workgroup_id) id: vec3u)"],
    ["@invariant vec4f", "@invariant vec4<f32>"],
  ])("does not have %s", (from, to) => {
    expect(check(source, edit(from, to)).agreed).toBeGreaterThan(0);
  });

  test("keeps a depth mode in SPIR-V, which says it of the entry point", () => {
    const deep = "@fragment fn main() -> @builtin(frag_depth, less) f32 { return 0.5; }";
    expect(check(deep, wgslToSpirv).agreed).toBeGreaterThan(0);
    expect(headline(deep, edit(", less", ""))).toContain("was less, and is now any");
  });

  test("is shrunk to what differs", () => {
    expect(failureOf(source, edit("@invariant", ""), { shrinks: 500 }).shader).not.toMatch(/paint|idle/);
  });
});

describe("a valid shader", () => {
  test("stays uniform, unless the pass says otherwise", () => {
    const source = fragment("let d = dpdx(p.x); if p.y > p.y { return d; } return 0;");
    const edits = ["return d;", "return dpdx(p.x);"];
    expect(headline(source, edit(...edits))).toMatch(
      /makes a valid shader invalid: 'dpdx' must be .*'unproven-uniformity'/,
    );
    expect(check(source, edit(...edits, { introduces: ["unproven-uniformity"] })).agreed).toBe(48);
  });

  test("keeps to its stage", () => {
    const run = (tree) => ({
      ...tree,
      functions: tree.functions.with(1, { ...tree.functions[1], body: tree.functions[0].body }),
    });
    const source = "fn wait() { workgroupBarrier(); } @fragment fn main() {}";
    expect(headline(source, definePass({ name: "p", run }))).toMatch(
      /cannot be used in a fragment shader.*'unchecked-stage'/,
    );
  });

  test("still makes a pipeline with the same constants", () => {
    const source = `override n = 0u; ${shared("let d = n; out[i] /= d;")}`;
    expect(headline(source, edit("/= d", "/= n"))).toMatch("invalid when a pipeline is created with the constants");
  });

  test("of SPIR-V keeps its structure", () => {
    const pass = definePass({ name: "p", from: spirvLanguage, run: (words) => words.with(4, 1) });
    expect(failureOf(floats("out = a;"), pass).message).toMatch("reserved word");
  });
});

test("each refusal is counted under its message", () => {
  function run() {
    throw new SourceError("no", "not today");
  }
  expect(check(floats(""), definePass({ name: "p", run }), { mayRefuse: true }).refusals).toEqual({ "not today": 24 });
});
