import { pipeline } from "@nanoshade/pipeline";
import { checkLimits, wgslToTree } from "@nanoshade/wgsl";
import { expect, test } from "vitest";
import { check } from "./check.ts";
import { wgslToWgslOptimized } from "./index.ts";

const DATA = "@group(0) @binding(0) var<storage, read_write> data: array<u32>;";

function optimized(source: string): { text: string; codes: (string | undefined)[] } {
  const { output, diagnostics } = wgslToWgslOptimized.run(source, { verify: true });
  expect(check(output)).toEqual([]);
  return { text: `\n${output}`, codes: diagnostics.map(({ code }) => code) };
}

test("the passes together see through calls, structures and variables", () => {
  const source = `
    struct Light { color: vec3f, power: f32 }
    @group(0) @binding(0) var<uniform> tint: vec3f;
    @group(0) @binding(1) var debug_view: texture_2d<f32>;
    const DEBUG = false;
    fn light(power: f32) -> Light { var l: Light; l.color = tint; l.power = power * 2; return l; }
    @fragment fn main(@location(0) x: f32) -> @location(0) vec4f {
      if DEBUG { return textureLoad(debug_view, vec2(0), 0); }
      let l = light(0.5);
      return vec4f(l.color * l.power * x, 1);
    }`;
  expect(optimized(source).text).toMatchInlineSnapshot(`
    "
    @group(0) @binding(0) var<uniform> tint: vec3f;
    @group(0) @binding(1) var debug_view: texture_2d<f32>;

    @fragment
    fn main(@location(0) x: f32) -> @location(0) vec4f {
      _ = debug_view;
      return vec4f(tint * x, 1.0);
    }
    "
  `);
});

test("a constant or an override that reaches a checked operand is kept behind a let", () => {
  const source = `${DATA}
    override n: u32;
    fn divide(a: u32, b: u32) -> u32 { return a / b; }
    @compute @workgroup_size(1) fn main() {
      var far = 40u;
      var big = 1e30f;
      data[0] = divide(data[0], 0) + divide(data[1], n) + (data[2] << far) + u32(big * big);
    }`;
  expect(optimized(source).text).toMatchInlineSnapshot(`
    "
    override n: u32;

    @group(0) @binding(0) var<storage, read_write> data: array<u32>;

    @compute @workgroup_size(1)
    fn main() {
      let v = 1e+30;
      let v_1 = v * 1e+30;
      let v_2 = 0u;
      let n_value = n;
      let v_3 = 40u;
      data[0] = data[0] / v_2 + data[1] / n_value + (data[2] << v_3) + u32(v_1);
    }
    "
  `);
});

test("a barrier may follow an inlined function that some invocations leave early", () => {
  const source = `${DATA}
    fn find(start: u32) -> u32 { for (var i = start; i < 64; i++) { if data[i] == 0 { return i; } } return 64; }
    @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
      let at = find(i);
      storageBarrier();
      data[at] = i;
    }`;
  const { text, codes } = optimized(source);
  expect(text).not.toContain("fn find");
  expect(codes).toEqual([]);
});

test("a variable stays one if WGSL could not otherwise tell that it is uniform", () => {
  // The copy into `rounds` would move under the condition.
  const source = `${DATA}
    @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
      var rounds = 0u;
      switch group.x {
        case 0u: { rounds = group.y; if i == 0 { data[1] = 1; break; } data[i] = 2 * (i - i + 1); }
        default: {}
      }
      if rounds > 0 { storageBarrier(); }
    }`;
  const { text, codes } = optimized(source);
  expect(text).toMatch(/rounds = group\.y;\s+if i == 0u/);
  expect(text).toContain("data[i] = 2u;");
  expect(codes).toEqual([]);
});

test("inlining does not nest loops more deeply than a browser allows", () => {
  const loops = (depth: number, body: string): string =>
    `${"for (var i = 0u; i < data[0]; i++) {".repeat(depth)} ${body} ${"}".repeat(depth)}`;
  const source = `${DATA}
    fn inner() { ${loops(20, "data[1]++;")} }
    @compute @workgroup_size(1) fn main() { ${loops(50, "inner();")} }`;
  const { text } = optimized(source);
  expect(text).not.toContain("fn inner");
  expect(() => pipeline(wgslToTree, checkLimits).run(text)).not.toThrow();
});

test("a binding stays used if only an idle pointer named it", () => {
  const { text } = optimized(`${DATA} @compute @workgroup_size(1) fn main() { let idle = &data; }`);
  expect(text).toContain("_ = &data;");
});
