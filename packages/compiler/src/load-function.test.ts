import { loadFunction, RunError } from "nanoshade";
import { describe, expect, test } from "vitest";
import { formsOf } from "../../../test/support/forms.ts";

const SOURCE = `
  enable f16;
  struct Light { on: bool, color: vec3f, turn: mat2x2f }
  struct Log { count: atomic<u32>, entries: array<vec2h> }
  override gain: f32;
  var<private> total = 5;
  var<workgroup> tile: array<u32, 2>;
  @group(0) @binding(0) var<storage, read_write> log: Log;
  @group(0) @binding(1) var<uniform> scale: vec2f;
  @group(0) @binding(2) var image: texture_2d<f32>;

  fn lit(light: Light, by: vec2f) -> Light { return Light(!light.on, vec3(light.turn * by, 1), transpose(light.turn)); }
  fn add(n: i32) -> i32 { total += n; return total; }
  fn swap(a: ptr<function, u32>, b: ptr<workgroup, array<u32, 2>>) { let t = *a; *a = b[1] + tile[0]; b[1] = t; workgroupBarrier(); }
  fn last(list: ptr<storage, array<i32>, read_write>) -> i32 { list[0] = -1; return list[arrayLength(list) - 1]; }
  fn note(x: f16) { log.entries[atomicAdd(&log.count, 1)] = vec2(x, f16(scale.y)); }
  fn amplified(x: f32) -> f32 { return x * gain; }
  fn sampled(t: texture_2d<f32>, s: sampler) -> f32 { return textureSample(t, s, vec2(0.5)).x + textureLoad(image, vec2(0), 0).y; }
  fn cut(x: f32) -> f32 { if x < 0 { discard; } return dpdx(x); }
  fn pick(i: i32) -> i32 { return array(1, 2)[i]; }
  fn spin(n: u32) { while n > 0 {} }`;

const { tree, graph } = formsOf(SOURCE);
const LIGHT = {
  on: false,
  color: [0, 0, 0],
  turn: [
    [1, 2],
    [3, 4],
  ],
};

describe.each([
  ["text", SOURCE],
  ["Tree", tree],
  ["Graph", graph],
])("a function of %s", (_, program) => {
  test("takes and gives structures, vectors, matrices and booleans", () => {
    expect(loadFunction(program, "lit")(LIGHT, new Float32Array([1, 10]))).toEqual({
      on: true,
      color: [31, 42, 1],
      turn: [
        [1, 3],
        [2, 4],
      ],
    });
  });

  test("keeps the variables that are named, and starts the others afresh", () => {
    const variables = { total: undefined };
    const [kept, fresh] = [loadFunction(program, "add", { variables }), loadFunction(program, "add")];
    expect([kept(1), kept(1), variables.total, fresh(1), fresh(1)]).toEqual([6, 7, 7, 6, 6]);
  });

  test("writes through pointers of any space", () => {
    const [a, b, list] = [{ value: 1 }, { value: [2, 3] }, { value: [4, 5, 6] }];
    loadFunction(program, "swap", { variables: { tile: [10, 0] } })(a, b);
    expect([a.value, b.value, loadFunction(program, "last")(list), list.value]).toEqual([13, [2, 1], 6, [-1, 5, 6]]);
  });

  test("takes buffers as plain values or as bytes, and overrides", () => {
    const variables = {
      log: {
        count: 1,
        entries: [
          [0, 0],
          [0, 0],
        ],
      },
    };
    const bindings = [{ group: 0, binding: 1, data: new Float32Array([0, 2]) }];
    loadFunction(program, "note", { variables, bindings })(0.1);
    expect(variables.log).toEqual({
      count: 2,
      entries: [
        [0, 0],
        [0.0999755859375, 2],
      ],
    });
    expect(loadFunction(program, "amplified", { constants: { gain: 3 } })(2)).toBe(6);
  });

  test("takes textures and samplers", () => {
    const image = { size: [1, 1], levels: [new Float32Array([1, 20, 0, 0])] };
    expect(loadFunction(program, "sampled", { variables: { image } })(image, {})).toBe(21);
  });

  test("says whether it discarded, and what WGSL leaves open", () => {
    const [cut, pick] = [loadFunction(program, "cut"), loadFunction(program, "pick")];
    expect([cut(-1), cut.discarded, cut(1), cut.discarded]).toEqual([undefined, true, 0, false]);
    expect([pick(7), pick.reports[0].kind, pick(0), pick.reports]).toEqual([2, "out-of-bounds", 1, []]);
  });
});

const cell = { value: 1 };

test.each([
  ["there is no function 'adb': did you mean 'add'?", "adb", []],
  ["'add' takes (n: i32), but was given 2 arguments", "add", [1, 2]],
  ["in a call of 'add', n must be an i32, not 1.5", "add", [1.5]],
  ['n must be an i32, not "1"', "add", ["1"]],
  ["n must be a u32, not -1", "spin", [-1]],
  ["x must be an f32, not 1e+39", "cut", [1e39]],
  ["by must be a list of 2, not a list of 3", "lit", [LIGHT, [1, 2, 3]]],
  ["light.turn must be a list of 2 columns, not a list of 4", "lit", [{ ...LIGHT, turn: [1, 2, 3, 4] }, [1, 2]]],
  ["light.on must be true or false, not undefined", "lit", [{}, [1, 2]]],
  ["light has no member 'colour': did you mean 'color'?", "lit", [{ ...LIGHT, colour: 1 }, [1, 2]]],
  ["a must be { value }, since it is a pointer, not 1", "swap", [1, cell]],
  ["cannot be another argument too", "swap", [cell, cell]],
  ["list.value must be a list of one or more, not a list of 0", "last", [{ value: [] }]],
  ["t must be { size, levels }, not an object", "sampled", [{}, {}]],
  ["uses the buffer 'log' at @group(0) @binding(0): give it in 'variables' or 'bindings'", "note", [1]],
  ["no variable 'totl': did you mean 'total'?", "add", [1], { variables: { totl: 1 } }],
  ["variables.total must be an i32, not true", "add", [1], { variables: { total: true } }],
  ["there is no override 'gian'", "amplified", [1], { constants: { gian: 1 } }],
  ["the override 'gain' has no default", "amplified", [1]],
  ["still running after 100 instructions", "spin", [1], { fuel: 100 }],
])("says: %s", (message, name, args, options = {}) => {
  const call = () => loadFunction(tree, name, options)(...args);
  expect(call).toThrow(RunError);
  expect(call).toThrow(message);
});
