import { guardBitRanges } from "@nanoshade/guards";
import { pipeline } from "@nanoshade/pipeline";
import { lowerEntryPointIo } from "@nanoshade/stage-io";
import { eliminateLabels } from "@nanoshade/structurize";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { inWholeRows } from "../../../../../test/support/glsl-output.ts";
import { adjustPosition } from "./adjust-position.ts";
import { clampFetches } from "./clamp-fetches.ts";
import { deferDiscards } from "./defer-discards.ts";
import { endAtDiscards } from "./end-at-discards.ts";
import { expandCoreBuiltins, expandNewerBuiltins } from "./expand-builtins.ts";
import { fillLargeZeros } from "./fill-large-zeros.ts";
import { foldContinuing, unplacedContinuing } from "./fold-continuing.ts";
import { initializeInMain } from "./initialize-in-main.ts";
import { layOutBlocks } from "./lay-out-blocks.ts";
import { nameInterface } from "./name-interface.ts";
import { orderOperands } from "./order-operands.ts";
import { outlineBuiltins } from "./outline-builtins.ts";
import { specializeHandles } from "./specialize-handles.ts";

const FEW = { runs: 4, inputs: 2, effort: 0 };
const FRAGMENTS = { compute: 0, vertex: 0, discard: 6, derivatives: 3 };

const LARGE_ZEROS = `
  struct S { n: u32, a: array<vec4u, 20> }
  var<private> kept = array(S(1, array<vec4u, 20>()), S());
  var<private> stack: array<u32, 100>;
  @group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
  @compute @workgroup_size(1) fn main() {
    for (var i = 0u; i < 4; i++) {
      var s: array<S, 2>;
      s[out[0] % 2].a[i].y += out[i];
      stack[out[1] % 100] += i;
      out[i] = s[0].a[0].y + s[1].a[0].y + stack[0] + kept[i % 2].n + kept[0].a[i].x;
    }
  }`;

const LAYOUTS = `
  struct Near { a: f32, b: vec2f }
  struct Far { @size(20) a: i32, @align(64) b: vec3u, @size(52) c: f32 }
  struct Tight { m: mat3x2f, near: array<Near, 2>, words: array<u32, 5>, far: Far }
  @group(0) @binding(0) var<uniform> tight: Tight;
  @group(0) @binding(1) var<uniform> far: array<Far, 2>;
  @group(0) @binding(2) var<storage, read_write> out: array<Tight, 2>;
  @compute @workgroup_size(1) fn main() {
    let i = out[0].words[0];
    out[0] = tight;
    out[1].far = far[i % 2];
    out[1].m[i % 3] = tight.near[i % 2].b;
    out[1].near[0].a = tight.m[i % 3][i % 2];
    out[1].words[i % 5] = tight.words[i % 5];
  }`;

const HANDLES = `
  @group(0) @binding(0) var a: texture_2d<f32>;
  @group(0) @binding(1) var b: texture_2d<f32>;
  @group(0) @binding(2) var s: sampler;
  fn read(t: texture_2d<f32>, by: sampler, uv: vec2f) -> vec4f { return textureSampleLevel(t, by, uv, 0); }
  fn less(t: texture_2d<f32>, u: texture_2d<f32>, uv: vec2f) -> vec4f { let v = u; return read(t, s, uv) - read(v, s, uv); }
  @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return less(a, b, uv) * less(b, a, uv.yx); }`;

const FETCHES = `@group(0) @binding(0) var t: texture_2d_array<u32>;
  @fragment fn main(@location(0) @interpolate(flat) at: vec3i) -> @location(0) vec4u { return textureLoad(t, at.xy, at.z, 0); }`;

const IN_WHOLE_ROWS = inWholeRows((slot, { globals }) =>
  globals.some(
    ({ group, binding, symbol }) => group === slot.group && binding === slot.binding && symbol.type.space === "uniform",
  ),
);

const movedBack = ({ outputs: { position, ...others }, discarded }) => {
  const [x, y, z, w] = position;
  return { discarded, outputs: { ...others, position: [x, -y, (z + w) / 2, w] } };
};

const PLACED = `@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  if i % 2 == 0 { return vec4f(1, 2, 3, 4); }
  return vec4f((vec4u(i) >> vec4u(0, 2, 4, 6)) % 8);
}`;

test.each(
  [
    [specializeHandles, { examples: [HANDLES], weights: { textures: 4 } }],
    [initializeInMain, { examples: [LARGE_ZEROS], weights: { overrides: 4 } }],
    [clampFetches, { examples: [FETCHES], weights: { textures: 4 } }],
    [fillLargeZeros, { examples: [LARGE_ZEROS] }],
    [outlineBuiltins, { weights: { builtins: 3 } }],
    [expandCoreBuiltins, { weights: { builtins: 3 } }],
    [expandNewerBuiltins, { prepare: [guardBitRanges], weights: { builtins: 4 }, standard: "wgsl" }],
    [layOutBlocks, { examples: [LAYOUTS], departs: IN_WHOLE_ROWS }],
    [layOutBlocks, { examples: [LAYOUTS], departs: IN_WHOLE_ROWS, options: { glslVersion: "450" } }],
    [orderOperands, { weights: { sideEffects: 4, pointers: 2 } }],
    [
      pipeline(foldContinuing, eliminateLabels),
      {
        weights: { loops: 5, earlyExits: 3, switches: 3 },
        also: (_, output) => expect(unplacedContinuing.holds(output)).toBe(false),
      },
    ],
    [endAtDiscards, { weights: FRAGMENTS }],
    [nameInterface, { weights: { compute: 0 }, prepare: [lowerEntryPointIo] }],
    [
      deferDiscards,
      {
        examples: [
          "@fragment fn main(@location(0) x: f32) -> @location(0) f32 { if x < 0 { discard; } return dpdx(x); }",
        ],
        runs: 0,
      },
    ],
    [
      adjustPosition,
      {
        examples: [PLACED],
        effort: 0,
        runs: 0,
        departs: { outputs: (outcome) => ({ ...outcome, invocations: outcome.invocations.map(movedBack) }) },
      },
    ],
  ].map(([pass, options]) => [pass.name, pass, options]),
)("%s keeps what a shader computes", (_, pass, options) => {
  checkPass(pass, { ...FEW, ...options });
});
