import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { glsl } from "../../language.ts";
import { GLSL_NAMES } from "./names.ts";

const SPRITE = `
  struct Camera { view: mat4x4f, @align(32) fade: f32 }
  struct Varyings { @builtin(position) at: vec4f, @location(3) uv: vec2f, @location(0) @interpolate(flat) layer: u32 }
  const CUTOFF = 0.5;
  @group(0) @binding(0) var<uniform> camera: Camera;
  @group(1) @binding(0) var atlas: texture_2d_array<f32>;
  @group(1) @binding(1) var ramp: texture_1d<f32>;
  @group(1) @binding(2) var smooth_: sampler;
  @vertex fn place(@location(0) corner: vec2f, @builtin(instance_index) instance: u32) -> Varyings {
    return Varyings(camera.view * vec4f(corner, 0, 1), corner, instance);
  }
  @fragment fn shade(in: Varyings) -> @location(0) vec4f {
    let texel = textureSample(atlas, smooth_, in.uv, in.layer);
    if texel.a < CUTOFF { discard; }
    return texel * textureLoad(ramp, textureNumLayers(atlas), 0) * camera.fade;
  }`;

test("writes a vertex shader", () => {
  expect(compile(SPRITE, { to: glsl, entryPoint: "place" }).output).toMatchInlineSnapshot(`
    "#version 300 es

    precision highp float;
    precision highp int;

    struct Varyings {
      vec4 at;
      vec2 uv;
      uint layer;
    };

    layout(std140) uniform camera_vs {
      mat4 view;
      float fade;
    } camera;

    layout(location = 0) in vec2 corner;
    out vec2 varying_3;
    flat out uint varying_0;

    Varyings place_body(vec2 corner, uint instance) {
      return Varyings(camera.view * vec4(corner, 0.0, 1.0), corner, instance);
    }

    void main() {
      gl_PointSize = 1.0;
      Varyings result = place_body(corner, uint(gl_InstanceID));
      gl_Position = result.at;
      varying_3 = result.uv;
      varying_0 = result.layer;
      gl_Position.y = -gl_Position.y;
      gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
    }
    "
  `);
});

test("writes a fragment shader, and says what to bind to it", () => {
  const { output, ...rest } = compile(SPRITE, { to: glsl, entryPoint: "shade" });
  expect(output).toMatchInlineSnapshot(`
    "#version 300 es

    precision highp float;
    precision highp int;

    struct Varyings {
      vec4 at;
      vec2 uv;
      uint layer;
    };

    const float CUTOFF = 0.5;

    layout(std140) uniform camera_fs {
      mat4 view;
      float fade;
    } camera;

    uniform highp sampler2DArray atlas_smooth_fs;
    uniform highp sampler2D ramp_fs;

    in vec2 varying_3;
    flat in uint varying_0;
    layout(location = 0) out vec4 shade_result;

    vec4 shade_body(Varyings in_) {
      vec4 texel = texture(atlas_smooth_fs, vec3(in_.uv, float(in_.layer)));
      if (texel.w < CUTOFF) {
        discard;
      }
      uint t = uint(textureSize(atlas_smooth_fs, 0).z);
      uint t_1 = min(t, uint(textureSize(ramp_fs, 0).x) - 1u);
      return texel * texelFetch(ramp_fs, ivec2(int(t_1), 0), 0) * camera.fade;
    }

    void main() {
      vec4 result = shade_body(Varyings(gl_FragCoord, varying_3, varying_0));
      shade_result = result;
    }
    "
  `);
  expect(rest).toEqual({
    diagnostics: [],
    relaxed: [],
    stage: "fragment",
    reversesWinding: true,
    needsFirstVertex: true,
    uniformBlocks: [{ name: "camera_fs", group: 0, binding: 0, size: 96 }],
    samplers: [
      {
        name: "atlas_smooth_fs",
        type: "sampler2DArray",
        texture: { name: "atlas", group: 1, binding: 0 },
        sampler: { name: "smooth_", group: 1, binding: 2 },
      },
      { name: "ramp_fs", type: "sampler2D", texture: { name: "ramp", group: 1, binding: 1 }, sampler: undefined },
    ],
  });
});

test("writes a compute shader for Vulkan", () => {
  const source = `
    @group(0) @binding(1) var<storage, read_write> counts: array<atomic<u32>>;
    fn halve(n: ptr<function, i32>) { loop { *n /= 2; continuing { break if *n < 4; } } }
    @compute @workgroup_size(8, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
      var n = i32(id.x);
      halve(&n);
      switch n % 3 {
        case 0, -1: { atomicSub(&counts[id.y], 1); }
        default: { if !atomicCompareExchangeWeak(&counts[0], 0, 1).exchanged { return; } }
      }
    }`;
  expect(compile(source, { to: glsl, glslVersion: "450" }).output).toMatchInlineSnapshot(`
    "#version 450

    layout(local_size_x = 8, local_size_y = 2) in;

    struct atomicCompareExchangeWeak_result_u32 {
      uint old_value;
      bool exchanged;
    };

    layout(std430, set = 0, binding = 1) buffer counts_block {
      uint value[];
    } counts;

    atomicCompareExchangeWeak_result_u32 exchange_result(uint old, uint expected) {
      return atomicCompareExchangeWeak_result_u32(old, old == expected);
    }

    int remainder_i32(int x, int y) {
      int t = y == 0 || (x == (-2147483647 - 1) && y == -1) ? 1 : y;
      return x - x / t * t;
    }

    void halve(inout int n) {
      do {
        n /= 2;
      } while (!(n < 4));
    }

    void main_body(uvec3 id) {
      int n = int(id.x);
      halve(n);
      switch (remainder_i32(n, 3)) {
        case 0: case -1: {
          atomicAdd(counts.value[min(id.y, uint(counts.value.length()) - 1u)], -1u);
          break;
        }
        default: {
          if (!exchange_result(atomicCompSwap(counts.value[0], 0u, 1u), 0u).exchanged) {
            return;
          }
          break;
        }
      }
    }

    void main() {
      main_body(gl_GlobalInvocationID);
    }
    "
  `);
});

test("keeps an array of arrays in structures, as deep as WebGL lets those nest", () => {
  const shader = (type) => `@fragment fn main() { var a: ${type}; a[1][0] = a[0][0]; }`;
  expect(compile(shader("array<array<f32, 1>, 2>"), { to: glsl }).output).toContain(
    "Row a[2] = Row[2](Row(float[1](0.0)), Row(float[1](0.0)));\n  a[1].items[0] = a[0].items[0];",
  );
  const deep = `${"array<".repeat(6)}f32${", 2>".repeat(6)}`;
  expect(() => compile(shader(deep), { to: glsl })).toThrow(/^1:\d+: .* nest over 4 deep/);
});

test.each([
  ["color", "color"],
  ["input", "input_"],
  ["texture", "texture_"],
  ["f16vec2", "f16vec2_"],
  ["gl_Position", "vgl_Position"],
  ["_webgl_a__b", "vwebgl_a_b"],
  ["größe", "gr_e"],
  ["速度", "v"],
])("gives %s the name %s", (wanted, name) => {
  expect(GLSL_NAMES.legalName(wanted)).toBe(name);
});

test("refuses a version that it does not write", () => {
  expect(() => compile(SPRITE, { to: glsl, glslVersion: "330" })).toThrow(/glslVersion/);
});

test("runs all of a continuing block after a continue from inside a switch", () => {
  const source = `@fragment fn main() {
    var i = 0;
    var j = 0;
    loop { switch i { case 1: { continue; } default: {} } j += 2; continuing { j--; i++; break if i > 3; } }
  }`;
  expect(compile(source, { to: glsl }).output).toMatchInlineSnapshot(`
    "#version 300 es

    precision highp float;
    precision highp int;

    void main() {
      int i = 0;
      int j = 0;
      while (true) {
        {
          bool leave = false;
          switch (i) {
            case 1: {
              leave = true;
              break;
            }
            default: {
              break;
            }
          }
          if (!leave) {
            j += 2;
          }
        }
        j--;
        i++;
        if (i > 3) {
          break;
        }
      }
    }
    "
  `);
});
