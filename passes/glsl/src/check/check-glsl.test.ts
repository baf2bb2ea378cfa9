import { check, compile, run } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { expect, test } from "vitest";
import { GLSL_VERDICTS } from "../../../../test/support/glsl-verdicts.ts";

const errorsIn = (source, stage, options = {}) =>
  check(source, { from: glsl, stage, ...options }).flatMap(({ severity, line, message }) =>
    severity === "error" ? [`${line}: ${message}`] : [],
  );

/** The functions of a fragment shader that `main` calls. */
function ported(text, call) {
  const source = `#version 300 es\nprecision highp float; out vec4 color; ${text} void main() { color = vec4(${call}); }`;
  const { output } = compile(source, { from: glsl, to: "wgsl", stage: "fragment" });
  return `\n${output.match(/^fn (?!main).*?^\}$/gms).join("\n")}\n`;
}

test.each(GLSL_VERDICTS)("$line", ({ source, stage, message }) => {
  if (message) expect(errorsIn(source, stage)).toEqual([expect.stringContaining(message)]);
  else
    expect(
      check(compile(source, { from: glsl, to: "wgsl", stage }).output).filter(({ severity }) => severity === "error"),
    ).toEqual([]);
});

test("keeps names and loops, and uses let for what is never assigned again", () => {
  const text = `const int STEPS = 4;
    float march(vec3 ray, float t) {
      for (int i = 0; i < STEPS; i++) { vec3 p = ray * t; p.xy *= 2.0; float d = length(p) - 1.0; if (d < 0.01) break; t += d; }
      do t *= 0.5; while (t > 1.0);
      return t < 0.0 ? 0.0 : t;
    }`;
  expect(ported(text, "march(vec3(1), 0.0)")).toMatchInlineSnapshot(`
    "
    fn march(ray: vec3f, t_in: f32) -> f32 {
      var t = t_in;
      for (var i = 0; i < STEPS; i++) {
        var p = ray * t;
        p = vec3f(p.xy * 2.0, p.z);
        let d = length(p) - 1.0;
        if d < 0.01 {
          break;
        }
        t += d;
      }
      loop {
        t *= 0.5;
        continuing {
          break if !(t > 1.0);
        }
      }
      return select(t, 0.0, t < 0.0);
    }
    "
  `);
});

test("evaluates what stands before an assignment first, and only if the assignment could change it", () => {
  const text = "int f(int i, int j) { int a[4]; a[i++] = j; return j + i + (i = 2) + (i > j && ++j > 0 ? 1 : 0); }";
  expect(ported(text, "f(0, 1)")).toMatchInlineSnapshot(`
    "
    fn f(i_in: i32, j_in: i32) -> i32 {
      var i = i_in;
      var j = j_in;
      var a: array<i32, 4>;
      let previous = i;
      i++;
      a[previous] = j;
      let t = j + i;
      i = 2;
      var both = i > j;
      if both {
        j++;
        both = j > 0;
      }
      return t + i + select(0, 1, both);
    }
    "
  `);
});

test("copies an argument in and out only where a pointer to it could be told apart", () => {
  const text = `float total;
    void add(inout float a, out float b) { a += total; b = a; }
    float f() { float x = 1.0, y; vec2 v; add(x, y); add(x, x); add(total, v.y); return x; }`;
  expect(ported(text, "f()")).toMatchInlineSnapshot(`
    "
    fn add(a: ptr<function, f32>, b: ptr<function, f32>) {
      *a += total;
      *b = *a;
    }
    fn f() -> f32 {
      var x = 1.0;
      var y: f32;
      var v: vec2f;
      add(&x, &y);
      var x_copy = x;
      var x_copy_1: f32;
      add(&x_copy, &x_copy_1);
      x = x_copy;
      x = x_copy_1;
      var total_copy = total;
      var v_copy: f32;
      add(&total_copy, &v_copy);
      total = total_copy;
      v.y = v_copy;
      return x;
    }
    "
  `);
});

test("gives the branches of a conditional their own stores and returns", () => {
  const text =
    "float g(float x) { return x; } float f(float x) { float y = x > 0.0 ? g(x) : x < -1.0 ? g(-x) : 0.0; return y > 1.0 ? g(y) : y; }";
  expect(ported(text, "f(1.0)")).toMatchInlineSnapshot(`
    "
    fn g(x: f32) -> f32 {
      return x;
    }
    fn f(x: f32) -> f32 {
      var y: f32;
      if x > 0.0 {
        y = g(x);
      } else if x < -1.0 {
        y = g(-x);
      } else {
        y = 0.0;
      }
      if y > 1.0 {
        return g(y);
      } else {
        return y;
      }
    }
    "
  `);
});

test("makes one case of clauses that fall through", () => {
  const text =
    "int f(int k) { int n = 0; switch (k) { case 0: n++; case 1: case 2: n *= 2; break; case 3: return 7; } return n; }";
  expect(ported(text, "f(1)")).toMatchInlineSnapshot(`
    "
    fn f(k: i32) -> i32 {
      var n = 0;
      switch k {
        case 0, 1, 2: {
          if k == 0 {
            n++;
          }
          n *= 2;
        }
        case 3: {
          return 7;
        }
        default: {
        }
      }
      return n;
    }
    "
  `);
});

test("takes samplers out of structures, and chooses among them with a switch", () => {
  const source = `precision highp float; struct Layer { sampler2D map; float weight; }; uniform Layer layers[2];
    vec4 shade(Layer layer) { return layer.weight * texture2D(layer.map, vec2(0.5)); }
    void main() { for (int i = 0; i < 2; i++) gl_FragColor += shade(layers[i]); }`;
  const { output } = compile(source, { from: glsl, to: "wgsl", stage: "fragment" });
  expect(output).toContain("fn shade(layer: Layer, layer_map: texture_2d<f32>, layer_map_sampler: sampler)");
  expect(output).toMatch(
    /case 0: .*layers_0_map, layers_0_map_sampler.*default: .*layers_1_map, layers_1_map_sampler/s,
  );
});

test("keeps the usual test for a NaN", () => {
  expect(ported("bool f(float x) { return x != x || x != 0.0; }", "f(1.0)")).toContain("!(x == x) || x != 0.0");
});

test("a value for a specialization constant is no error in code that it switches off", () => {
  const source =
    "#version 450\nlayout(constant_id = 0) const float F = 1.0; shared float x; void main() { if (F > 0.0) x = log(F); }";
  expect(compile(source, { from: glsl, to: "wgsl", stage: "compute", constants: { 0: -2 } }).output).toContain(
    "const F",
  );
});

test("reports a fault in each function", () => {
  expect(errorsIn("void f() { x; }\nvoid g() { y; }\nvoid main() {}", "vertex")).toEqual([
    "1: there is no variable 'x'",
    "2: there is no variable 'y'",
  ]);
});

test.each([
  ["sampler2DShadow", "textureGrad(t, p.xyz, p.xy, p.yx)", "singleLevelDepth"],
  ["usampler2D", "texture(t, p.xy)", "singleLevelIntegers"],
])(
  "refuses a choice of level on %s only if main reaches it, and the option does not allow it",
  (type, call, option) => {
    const source = (
      body,
    ) => `#version 300 es\nprecision highp float; uniform highp ${type} t; in vec4 p; out vec4 color;
    vec4 f() { return vec4(${call}); } void main() { ${body} }`;
    expect(errorsIn(source("color = f();"), "fragment")).toEqual([
      expect.stringMatching(`^3: .*cannot express.*'${option}'`),
    ]);
    expect(errorsIn(source(""), "fragment")).toEqual([]);
    expect(errorsIn(source("color = f();"), "fragment", { [option]: true })).toEqual([]);
  },
);

test("a specialization constant stays open, unless it sizes an array", () => {
  const source = `#version 450
    layout(constant_id = 0) const int COUNT = 2; layout(constant_id = 1) const float GAIN = 0.5;
    shared float values[COUNT * 2]; void main() { values[0] = GAIN; }`;
  const open = compile(source, { from: glsl, to: "wgsl", stage: "compute" });
  expect(open.output).toMatch(/@id\(1\) override GAIN.*array<f32, 4>/s);
  expect(open.fixedOverrides).toEqual([{ name: "COUNT", specId: 0, value: 2 }]);
  expect(compile(source, { from: glsl, to: "wgsl", stage: "compute", constants: { 0: 3 } }).output).toContain(
    "array<f32, 6>",
  );
});

test("reads the nearest texel of a texture of integers, and wraps as its sampler does", () => {
  const source = `#version 300 es
    uniform highp usampler2D t; in highp vec2 uv; out uvec4 color; void main() { color = textureLod(t, uv, 0.0); }`;
  const { output, program } = compile(source, { from: glsl, to: "wgsl", stage: "fragment" });
  const [{ texture, sampler }] = program.samplers;
  const bindings = [
    { ...texture, size: [2, 2, 1], levels: [Uint32Array.from({ length: 16 }, (_, i) => i)] },
    { ...sampler, sampler: { addressModeU: "repeat" } },
  ];
  const invocations = [
    [0.01, 0.49],
    [0.51, 0.01],
    [1.2, 0.6],
    [-0.1, 5],
  ].map((uv) => ({ 0: uv }));
  expect(run(output, { bindings, invocations }).invocations.map(({ outputs }) => outputs[0])).toEqual(
    [0, 4, 8, 12].map((first) => [first, first + 1, first + 2, first + 3]),
  );
});

const DEPTHS = "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;";
const texturesIn = (output) => output.match(/texture_\w+/g);

test.each([
  ["texture(sampler2D(t, s), p.xy)", /vec4f\(textureSample\(t_depth, s, p.xy\), 0.0, 0.0, 1.0\)/],
  ["textureLod(sampler2D(t, s), p.xy, 1.0)", /textureSampleLevel\(t_depth, s, p.xy, 1i?\)/],
  ["texelFetch(sampler2D(t, s), ivec2(p), 0)", /vec4f\(textureLoad\(t_depth/],
  ["textureGather(sampler2D(t, s), p.xy, 0)", /textureGather\(t_depth, s/],
  ["textureSize(sampler2D(t, s), 0).xyxy", /textureDimensions\(t_depth/],
  ["texture(sampler2D(t, s), p.xy, 0.5)", /textureSampleBias\(t, s/, "texture_2d"],
  ["textureLod(sampler2D(t, s), p.xy, p.z)", /textureSampleLevel\(t, s/, "texture_2d"],
])("a texture that is compared with later holds depths in %s, if WGSL has that", (call, expected, ...others) => {
  const source = `#version 450
    ${DEPTHS} layout(binding = 2) uniform samplerShadow c; layout(location = 0) in vec4 p; layout(location = 0) out vec4 o;
    void main() { o = ${call}; o += texture(sampler2DShadow(t, c), p.xyz); }`;
  const { output } = compile(source, { from: glsl, to: "wgsl", stage: "fragment" });
  expect(output).toMatch(expected);
  expect(texturesIn(output)).toEqual([...others, "texture_depth_2d"]);
  expect(check(output)).toEqual([]);
});

test("a texture that one stage compares with holds depths in the other", () => {
  const stages = (binding) => ({
    vertex: `#version 450
      layout(binding = ${binding}) uniform sampler2D map; void main() { gl_Position = texelFetch(map, ivec2(2), 0); }`,
    fragment: `#version 450
      layout(binding = 0) uniform sampler2DShadow map; layout(location = 0) out float o; void main() { o = texture(map, vec3(0.5)); }`,
  });
  const texturesWith = (binding) => new Set(texturesIn(compile(stages(binding), { from: glsl, to: "wgsl" }).output));
  expect(texturesWith(0)).toEqual(new Set(["texture_depth_2d"]));
  expect(texturesWith(3)).toEqual(new Set(["texture_2d", "texture_depth_2d"]));
});
