import { builtinFunctions } from "@nanoshade/ir";
import { wgslToTree } from "nanoshade";
import { describe, expect, test } from "vitest";
import {
  computing,
  finished,
  inEachLanguage,
  runEverywhere,
  withWords,
  wordsOf,
} from "../../../test/support/interpreters.ts";
import { interpret, prepare } from "./interpret.ts";

const words = (body, input, declarations = "", size = 1, job = {}) =>
  wordsOf(runEverywhere(computing(body, declarations, size), withWords(input, job)));
const tree = (source) => wgslToTree.run(source, {}).output;
const bits = (value) => new Uint32Array(Float32Array.of(value).buffer)[0];

describe("values", () => {
  test("integers wrap, and division and shifts have WGSL's results", () => {
    const body = `let zero = out[0]; let big = out[1];
      out[0] = big * big; out[1] = 7u / zero; out[2] = 1u << (zero + 33u); out[3] = u32(i32(zero + 0x80000000u) / (i32(zero) - 1));`;
    expect(words(body, [0, 0x10001, 0, 0])).toEqual([0x20001, 7, 2, 0x80000000]);
  });

  test("floats are rounded at each step", () => {
    const body = `let one = f32(out[0]); out[0] = u32((16777216.0 + one) + one); out[1] = u32((2048.0h + f16(one)) + f16(one));`;
    expect(words(body, [1, 0], "enable f16;")).toEqual([16777216, 2048]);
  });

  test("a conversion clamps", () => {
    const body = `out[0] = u32(bitcast<f32>(out[0])); out[1] = u32(i32(bitcast<f32>(out[1])));`;
    expect(words(body, [bits(-3), bits(1e20)])).toEqual([0, 2147483520]);
  });

  test("the bits of a NaN survive loads, stores, calls, select and bitcast", () => {
    const body = `var kept = array(bitcast<f32>(out[0]), 0.0); out[0] = bitcast<u32>(same(select(1.0, kept[i], i == 0u)));
      out[1] = bitcast<u32>(bitcast<vec2h>(out[1]).yx);`;
    const declarations = "enable f16; fn same(x: f32) -> f32 { return x; }";
    expect(words(body, [0xff800123, 0x7c01fe55], declarations)).toEqual([0xff800123, 0xfe557c01]);
  });

  test("matrices multiply by columns", () => {
    const body = `let m = mat2x3f(1, 2, 3, 4, 5, f32(out[0])); let a = m * vec2f(1, 10); let b = vec3f(1, 10, 100) * m;
      out[0] = u32(a.z); out[1] = u32(b.y); out[2] = u32((m * mat2x2f(0, 1, 2, 0))[1].y);`;
    expect(words(body, [6, 0, 0])).toEqual([63, 654, 4]);
  });
});

describe("memory", () => {
  test("a store leaves padding alone", () => {
    const source = `struct S { a: u32, b: vec3u } @group(0) @binding(0) var<storage, read_write> s: array<S, 5>;
      @compute @workgroup_size(1) fn main() { s = array<S, 5>(); s[1] = S(1, vec3(2, 3, 4)); }`;
    const result = wordsOf(runEverywhere(source, withWords(new Array(40).fill(9))));
    expect(result.slice(0, 16)).toEqual([0, 9, 9, 9, 0, 0, 0, 9, 1, 9, 9, 9, 2, 3, 4, 9]);
  });

  test("pointers reach into function, private, workgroup and storage memory", () => {
    const declarations = `var<private> p = array(1u, 2u); var<workgroup> w: array<u32, 2>;
      fn own(q: ptr<function, u32>) { *q += 10u; } fn mine(q: ptr<private, u32>) { *q += 20u; }
      fn ours(q: ptr<workgroup, u32>) { *q += 30u; }
      fn last(q: ptr<storage, array<u32>, read_write>) { q[arrayLength(q) - 1u] = 7u; }`;
    const body = `var v = array(3u, 4u); own(&v[i + 1]); mine(&p[i + 1]); ours(&w[i + 1]); last(&out);
      out[0] = v[1]; out[1] = p[1]; out[2] = w[1];`;
    expect(words(body, 4, declarations)).toEqual([14, 22, 30, 7]);
  });

  test("variables start afresh for each invocation, workgroup and trip of a loop", () => {
    const body = `p++; atomicAdd(&w, 1u); workgroupBarrier();
      for (var k = 0; k < 2; k++) { var v: u32; v++; out[i] += v * p * atomicLoad(&w); }`;
    expect(words(body, 2, "var<private> p: u32; var<workgroup> w: atomic<u32>;", 2, { workgroups: [3] })).toEqual([
      12, 12,
    ]);
  });

  test("a call's arguments may call the same function", () => {
    expect(words("out[0] = f(f(9u, i + 1u), f(5u, 2u));", 1, "fn f(a: u32, b: u32) -> u32 { return a - b; }")).toEqual([
      5,
    ]);
  });

  test("atomics compare with their own signedness", () => {
    const body = `atomicMax(&s, -1); atomicMax(&u, 0xffffffffu); let r = atomicCompareExchangeWeak(&s, 0, 5);
      out[0] = u32(atomicLoad(&s)); out[1] = atomicLoad(&u); out[2] = u32(r.exchanged);`;
    expect(words(body, 3, "var<workgroup> s: atomic<i32>; var<workgroup> u: atomic<u32>;")).toEqual([
      5,
      2 ** 32 - 1,
      1,
    ]);
  });

  const viewing = (body) => `@group(0) @binding(0) var<storage, read_write> bytes: buffer;
    fn size(p: ptr<storage, array<u32>, read_write>) -> u32 { return arrayLength(p); }
    @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) { ${body} }`;

  test("a view reinterprets a buffer from an offset, up to a size", () => {
    const body = `*bufferView<vec2f>(&bytes, i + 9u) = vec2f(1, 2);
      let all = bufferView<array<u32>>(&bytes, 0);
      all[0] = bufferLength(&bytes); all[1] = size(bufferArrayView<array<u32>>(&bytes, 4, 8)); all[4] = size(all);`;
    expect(wordsOf(runEverywhere(viewing(body), withWords(5)))).toEqual([20, 2, bits(1), bits(2), 5]);
  });

  test("a view that does not fit is reported, and does no harm", () => {
    const outcome = interpret(tree(viewing("*bufferView<vec4u>(&bytes, i) = vec4u(1);")), withWords(2));
    expect(outcome.reports).toMatchObject([{ kind: "invalid-view" }]);
    expect(wordsOf(outcome)).toEqual([0, 0]);
  });
});

describe("workgroups and subgroups", () => {
  test("invocations wait at a barrier, also inside a call", () => {
    const declarations = "var<workgroup> w: array<u32, 4>; fn wait() { workgroupBarrier(); }";
    expect(
      words("w[i] = i + 1u; wait(); out[i] = w[3u - i] + workgroupUniformLoad(&w[3]) * 10u;", 4, declarations, 4),
    ).toEqual([44, 43, 42, 41]);
  });

  test("builtins give each invocation its place", () => {
    const source = `@group(0) @binding(0) var<storage, read_write> out: array<u32>;
      @compute @workgroup_size(2, 1) fn main(@builtin(global_invocation_id) g: vec3u, @builtin(global_invocation_index) i: u32,
        @builtin(workgroup_index) w: u32) { out[i] = g.x * 100 + g.y * 10 + w; }`;
    expect(wordsOf(runEverywhere(source, withWords(8, { workgroups: [2, 2] })))).toEqual([
      0, 100, 201, 301, 12, 112, 213, 313,
    ]);
  });

  const inSubgroups = (body, size = 8) =>
    words(
      body,
      size,
      "enable subgroups; diagnostic(off, subgroup_uniformity); fn count() -> u32 { return subgroupAdd(1u); }",
      size,
      { subgroupSize: 4 },
    );

  test.each([
    ["subgroupAdd(i)", [6, 6, 6, 6, 22, 22, 22, 22]],
    ["subgroupExclusiveMul(i + 1u)", [1, 1, 2, 6, 1, 5, 30, 210]],
    ["subgroupInclusiveAdd(i)", [0, 1, 3, 6, 4, 9, 15, 22]],
    ["u32(subgroupMin(1 - i32(i)) + 10)", [8, 8, 8, 8, 4, 4, 4, 4]],
    [
      "subgroupOr(i) + 10u * subgroupAnd(i) + 100u * subgroupXor(i * i)",
      [1203, 1203, 1203, 1203, 2847, 2847, 2847, 2847],
    ],
    ["subgroupBallot(i % 3u == 0u).x", [9, 9, 9, 9, 4, 4, 4, 4]],
    ["u32(subgroupElect()) + 2u * u32(subgroupAll(i < 5u))", [3, 2, 2, 2, 1, 0, 0, 0]],
    ["subgroupShuffleXor(i, 1u) + 10u * subgroupBroadcast(i, 2)", [21, 20, 23, 22, 65, 64, 67, 66]],
    ["quadSwapY(i) + 10u * quadSwapDiagonal(i)", [32, 23, 10, 1, 76, 67, 54, 45]],
  ])("%s", (expression, expected) => {
    expect(inSubgroups(`out[i] = ${expression};`)).toEqual(expected);
  });

  test("every subgroup and quad builtin means the same in each language", () => {
    for (const { name, row, signatures } of builtinFunctions.values()) {
      if (row.collective !== "subgroup") continue;
      const first = signatures[0].text.startsWith("(bool") ? "i % 3u == 0u" : "i * 5u % 7u + 1u";
      const call = `${name}(${[first, "1u"].slice(0, signatures[0].parameters.length)})`;
      expect(inSubgroups(`out[i] = 1u + vec4u(vec4(${call})).x;`), name).not.toContain(0);
    }
  });

  test("a subgroup splits at a branch and joins after it", () => {
    expect(
      inSubgroups("if i == 1u { out[i] = count(); } else { out[i] = count(); } out[i] += 10u * count();", 4),
    ).toEqual([43, 41, 43, 43]);
  });

  test("a subgroup keeps to one trip of a loop, and joins after it", () => {
    const body = `for (var k = 0u; k <= i; k++) { if k == 0u && i == 3u { continue; } out[i] = out[i] * 10u + count(); }
      out[i] = out[i] * 10u + count();`;
    expect(inSubgroups(body, 4)).toEqual([34, 334, 3324, 3214]);
  });
});

describe("overrides", () => {
  const source = computing(
    "w[n * 2 - 1] = 1u; workgroupBarrier(); out[i] = u32(scale) + w[n * 2 - 1];",
    "@id(7) override n: u32; override scale = f32(n) * 1.5; var<workgroup> w: array<u32, n * 2>;",
  ).replace("size(1)", "size(n)");

  test("size workgroups and arrays, and are set by id or name", () => {
    expect(wordsOf(runEverywhere(source, withWords(3, { constants: { 7: 2 } })))).toEqual([4, 4, 0]);
    expect(wordsOf(runEverywhere(source, withWords(3, { constants: { n: 3, scale: 8 } })))).toEqual([9, 9, 9]);
  });

  test("can differ between runs of one prepared program", () => {
    for (const program of Object.values(inEachLanguage(source)).map(prepare)) {
      expect([1, 2, 1].map((n) => wordsOf(program.run(withWords(2, { constants: { 7: n } }))))).toEqual([
        [2, 0],
        [4, 4],
        [2, 0],
      ]);
    }
  });

  test("are named when missing or out of range", () => {
    expect(() => interpret(tree(source), withWords(1))).toThrow("'n' has no default");
    expect(() => interpret(tree(source), withWords(1, { constants: { n: -1 } }))).toThrow("-1 does not fit 'n'");
    expect(() => interpret(tree(source), withWords(1, { constants: { n: 0 } }))).toThrow("'w' with no elements");
  });
});

describe("reports", () => {
  const reportsOf = (body, declarations = "", size = 1, job = {}) =>
    finished(interpret(tree(computing(body, declarations, size)), withWords(4, { detectRaces: true, ...job }))).reports;

  test("an index out of bounds is clamped, located and counted", () => {
    expect(words("out[i32(i) - 1] = 1u;", 3)).toEqual([0, 0, 1]);
    expect(reportsOf("let a = 1;\n  out[i + 4u] = 1u;", "", 2, { detectRaces: false })).toEqual([
      {
        kind: "out-of-bounds",
        message: "index 4 is out of bounds for a length of 4",
        count: 2,
        line: 5,
        column: expect.any(Number),
      },
    ]);
  });

  test.each([
    ["1.0 / f32(i)", ["non-finite"]],
    ["normalize(vec2f(f32(i) + 1e30)).x", ["non-finite"]],
    ["pow(f32(i) - 2.0, 2.0)", ["non-finite"]],
    ["(f32(i) + 1e-30) * 1e-10", ["subnormal"]],
    ["sqrt(f32(i)) * 3.0", []],
  ])("%s", (expression, kinds) => {
    expect(reportsOf(`out[0] = bitcast<u32>(${expression});`).map(({ kind }) => kind)).toEqual(kinds);
  });

  const shared = "var<workgroup> w: array<u32, 2>; var<workgroup> a: atomic<u32>;";

  test("a race names both accesses", () => {
    expect(reportsOf("w[i] = 1u;\nout[i] = w[0];", shared, 2)).toMatchObject([
      {
        kind: "data-race",
        line: 5,
        other: { line: 4 },
        message: "this read of 'w' races with another invocation's write",
      },
    ]);
  });

  test.each([
    ["w[i] = 1u; workgroupBarrier(); out[i] = w[0];", 1, false],
    ["w[i] = 1u; storageBarrier(); out[i] = w[0];", 1, true],
    ["out[i] = 1u; storageBarrier(); out[2u + i] = out[0];", 1, false],
    ["out[i] = 1u; workgroupBarrier(); out[2u + i] = out[0];", 1, true],
    ["let v = w[0]; if i == 1u { w[0] = v; }", 1, true],
    ["atomicAdd(&a, out[0]); w[i] = 1u;", 2, false],
    ["storageBarrier(); out[i] = 1u; storageBarrier();", 2, true],
  ])("%s in %i workgroups races: %s", (body, count, races) => {
    expect(reportsOf(body, shared, 2, { workgroups: [count] }).length > 0).toBe(races);
  });

  test("a word races with an f16 in its upper half, and is reported once", () => {
    const source = `enable f16; @group(0) @binding(0) var<storage, read_write> raw: buffer;
      @compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {
        if i == 0u { bufferView<vec2h>(&raw, 0).y = 1; } else { *bufferView<u32>(&raw, 0) = i; }
      }`;
    expect(runEverywhere(source, withWords(1, { detectRaces: true })).reports).toMatchObject([{ count: 2 }]);
  });

  test("an f16 races with a word that was written before it, and not with the f16 beside it", () => {
    const reportsAfter = (first) => {
      const source = `enable f16; @group(0) @binding(0) var<storage, read_write> raw: buffer;
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
          if i == 0u { ${first} } else { bufferView<vec2h>(&raw, 800).y = 1; }
        }`;
      return runEverywhere(source, withWords(256, { detectRaces: true })).reports;
    };
    expect(reportsAfter("*bufferView<u32>(&raw, 800) = 1;")).toHaveLength(1);
    expect(reportsAfter("*bufferView<u32>(&raw, 796) = 1; bufferView<vec2h>(&raw, 800).x = 1;")).toEqual([]);
  });
});

describe("limits", () => {
  test("a loop that never ends runs out of fuel", () => {
    for (const program of Object.values(inEachLanguage(computing("while out[0] == 0u { out[1]++; }")))) {
      expect(interpret(program, withWords(2, { fuel: 1000 }))).toMatchObject({ status: "out-of-fuel" });
    }
  });

  test("so do calls that double at each level, and a vast dispatch", () => {
    const doubling = Array.from({ length: 60 }, (_, i) => `fn f${i + 1}() { f${i}(); f${i}(); }`).join("\n");
    expect(interpret(tree(computing("f60();", `fn f0() {} ${doubling}`)), { fuel: 1000 }).status).toBe("out-of-fuel");
    expect(interpret(tree(computing("")), { fuel: 1000, workgroups: [1e9, 1e9] }).status).toBe("out-of-fuel");
  });

  test("a chain of 20,000 calls works", () => {
    const chain = Array.from({ length: 20_000 }, (_, i) => `fn f${i + 1}() -> u32 { return f${i}() + 1u; }`).join("\n");
    const source = computing("out[0] = f20000();", `fn f0() -> u32 { return 0u; } ${chain}`);
    expect(wordsOf(interpret(tree(source), withWords(1)))).toEqual([20_000]);
  });

  test.each([
    computing("var a: array<array<u32, 10000>, 10000>;"),
    computing("w[0][0] = 1u;", "var<workgroup> w: array<array<u32, 30000>, 30000>;"),
    computing("var a: array<array<u32, 1000>, 1000>; workgroupBarrier();", "", 1024),
    computing("", "", 1_000_000),
  ])("too much memory is refused (%#)", (source) => {
    expect(() => interpret(tree(source), {})).toThrow(expect.objectContaining({ code: "limit" }));
  });
});
