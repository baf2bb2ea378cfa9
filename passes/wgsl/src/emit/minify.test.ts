import { check, compile, reflect } from "nanoshade";
import { describe, expect, test } from "vitest";
import { contractOf } from "../../../../test/support/optimizing.ts";

/** Whatever else a test expects, the text must be valid, and must suit the same host and the same other stages. */
function minified(source: string): string {
  const { output, renamed } = compile(source, { to: "wgsl", minify: true });
  expect(check(output)).toEqual([]);
  expect(renamed).toEqual([]);
  expect(contractOf(reflect(output))).toEqual(contractOf(reflect(source)));
  return output;
}

test("keeps interfaces, layouts, used bindings, and the names of entry points and overrides", () => {
  const source = `
    @id(7) override gain: f32 = 1.0; override unused = 3u; override größe = 8u; override a = true;
    struct Varyings {
      @builtin(position) @invariant position: vec4f,
      @location(3) @interpolate(flat, either) unread: u32,
    }
    struct Settings { @size(32) unread: f32, @align(64) level: f32 }
    @group(0) @binding(2) var<storage, read> settings: Settings;
    @group(1) @binding(0) var named: texture_2d<f32>;
    var<workgroup> tile: array<f32, größe>;
    @vertex fn vertex_main() -> Varyings { _ = named; return Varyings(vec4f(settings.level), 1u); }
    @fragment fn b(input: Varyings, @location(5) ignored: f32) -> @location(1) f32 { return gain; }
    @compute @workgroup_size(größe, 2) fn clear() { tile[0] = 0.0; }`;
  expect(minified(source)).toMatchInlineSnapshot(
    `"@id(7)override gain:f32=1;override unused:u32=3;override größe:u32=8;override a:bool=true;struct c{@builtin(position)@invariant a:vec4f,@location(3)@interpolate(flat,either)b:u32}struct g{@size(32)a:f32,@align(64)b:f32}@group(0)@binding(2)var<storage>d:g;@group(1)@binding(0)var e:texture_2d<f32>;var<workgroup>f:array<f32,größe>;@vertex fn vertex_main()->c{_=e;return c(vec4f(d.b),1);}@fragment fn b(a:c,@location(5)b:f32)->@location(1)f32{return gain;}@compute@workgroup_size(größe,2)fn clear(){f[0]=0;}"`,
  );
});

test("with keepNames, a host finds all that it found in the source, used or not", () => {
  const source = `struct Unused { tint: vec4f } struct Settings { level: vec4f, b: vec4f }
    @group(0) @binding(0) var<uniform> settings: Settings;
    @group(0) @binding(1) var spare: sampler;
    var<private> scratch: vec4f; var<private> dead: f32;
    fn helper(value: vec4f) -> vec4f { return value + scratch; }
    @fragment fn main(@location(0) color: vec4f, @location(1) a: vec4f) -> @location(0) vec4f {
      let sum = helper(color); let more = sum + settings.level; return more * sum;
    }`;
  const { output } = compile(source, { to: "wgsl", minify: true, keepNames: true });
  expect(reflect(output)).toEqual(reflect(source));
  expect(output).toMatchInlineSnapshot(
    `"struct Unused{tint:vec4f}struct Settings{level:vec4f,b:vec4f}@group(0)@binding(0)var<uniform>settings:Settings;@group(0)@binding(1)var spare:sampler;var<private>b:vec4f;fn c(a:vec4f)->vec4f{return a+b;}@fragment fn main(@location(0)color:vec4f,@location(1)a:vec4f)->@location(0)vec4f{let b=c(color);let d=b+settings.level;return d*b;}"`,
  );
});

test("with keepNames, the text avoids what wgsl_reflect cannot parse", () => {
  const source = "fn f(a: array<i32, 1>) { if (a[0] & 1) == 0 { _ = a[0] - 1; } else if (a[0] & 2) == 0 {} }";
  expect(compile(source, { to: "wgsl", minify: true, keepNames: true }).output).toBe(
    "fn f(a:array<i32,1>){if((a[0]&1)==0){_=a[0]- 1;}else if((a[0]&2)==0){}}",
  );
});

test("keeps diagnostic filters wherever they stand", () => {
  const off = "diagnostic(off, derivative_uniformity)";
  const header = "fn main(@location(0) x: f32)";
  const use = "{ _ = dpdx(x); }";
  expect([
    minified(`${off}; @fragment ${header} { if x > 0 ${use} }`),
    minified(`@${off} @fragment ${header} { if x > 0 ${use} }`),
    minified(`@fragment ${header} { switch i32(x) { case 1: @${off} ${use} default: {} } }`),
  ]).toMatchInlineSnapshot(`
    [
      "diagnostic(off,derivative_uniformity);@fragment fn main(@location(0)a:f32){if a>0{_=dpdx(a);}}",
      "@fragment@diagnostic(off,derivative_uniformity)fn main(@location(0)a:f32){if a>0{_=dpdx(a);}}",
      "@fragment fn main(@location(0)a:f32){switch i32(a){case 1@diagnostic(off,derivative_uniformity){_=dpdx(a);}default{}}}",
    ]
  `);
});

test("a library keeps every name that other text could use", () => {
  const source = `const e = 2.0; const e1 = 1.5f; struct Ray { origin: vec3f }
    fn scaled(ray: Ray) -> f32 { let height = ray.origin.y; return height * e + e1; }`;
  expect(minified(source)).toMatchInlineSnapshot(
    `"const e=2.;const e1=1.5f;struct Ray{origin:vec3f}fn scaled(a:Ray)->f32{let b=a.origin.y;return b*e+e1;}"`,
  );
});

test("a common type gets an alias, and locals whose scopes do not meet share a name", () => {
  const source = `@fragment fn main(@location(0) color: vec4f) -> @location(0) vec4f {
    if color.a > 0 { let bright = vec4f(color.r); return bright; }
    for (var turn = vec4f(); turn.x < 2; turn += vec4f(1)) {}
    return vec4f();
  }`;
  expect(minified(source)).toMatchInlineSnapshot(
    `"alias a=vec4f;@fragment fn main(@location(0)c:a)->@location(0)a{if c.w>0{let b=a(c.x);return b;}for(var b=a();b.x<2;b+=a(1)){}return a();}"`,
  );
});

test("thousands of names fit in two characters, and none is a keyword", () => {
  const count = 3000;
  const lets = Array.from({ length: count }, (_, i) => `let value${i + 1} = value${i} + 1;`).join("");
  const text = minified(`@fragment fn main() { let value0 = 0; ${lets} _ = abs(value${count}); }`);
  expect(new Set(text.match(/let \w+/g)).size).toBe(count + 1);
  expect(text).not.toMatch(/let (?:fn|if|as|do|of|\w{3,})=/);
});

test.each([
  ["x * 2.0", "a*2"],
  ["x * 0.5", "a*.5"],
  ["x * 1000000.0", "a*1e6"],
  ["x * 0.00001", "a*1e-5"],
  ["x * 1.5e20", "a*15e19"],
  ["x + -0.0", "a+-0."],
  ["x - -x", "a- -a"],
  ["x / *p", "a/ *b"],
  ["2.0", "2."],
  ["2.0h", "2h"],
  ["2u", "2u"],
  ["u32(x) + 2u", "u32(a)+2"],
  ["u32(x) + 4000000000u", "u32(a)+4000000000u"],
  ["1u << u32(x)", "1u<<u32(a)"],
  ["select(1.0, 2.0, x > 0.0)", "select(1.,2.,a>0)"],
  ["vec2<u32>(1u, 2u)", "vec2u(1,2)"],
  ["vec2((x < 1.0), (x > 2.0))", "vec2<bool>((a<1),a>2)"],
])("writes %s as %s", (written, printed) => {
  const text = minified(`enable f16; fn f(x: f32, p: ptr<function, f32>) { _ = x; let result = ${written}; }`);
  expect(text).toContain(`=${printed};}`);
});

test("an override keeps a name such as vec4f, though an alias needs that type", () => {
  const source = `override vec4f = 1.0;
    @fragment fn main() -> @location(0) vec4<f32> {
      let a = vec4<f32>(vec4f);
      return vec4<f32>(a.x) + vec4<f32>(a.y) + vec4<f32>(a.z);
    }`;
  expect(minified(source)).toMatch(/^alias \w=vec4<f32>;override vec4f:/);
});

test("an entry point keeps the name read, though a buffer has that access", () => {
  const source = `@group(0) @binding(0) var<storage> data: u32;
    fn get_one(p: ptr<storage, u32>) -> u32 { return *p; }
    @fragment fn read() -> @location(0) u32 { return get_one(&data); }`;
  expect(minified(source)).toContain("fn read(");
});

describe.each([false, true])("with minify: %s, a name that the output spells and the source does not", (minify) => {
  const statements = `_ = vec4(at, at) + vec4(at.x); var flags = vec2(at.x > 0); var matrix = mat2x2(at, at);
    var half = vec2(1h); var count = vec3(1u); var least = vec3(-2147483647 - 1);`;
  const source = `enable f16; @group(0) @binding(0) var<storage> data: vec3f;
    fn helper(at: vec2f) { ${`{ ${statements} }`.repeat(8)} }`;
  const names = "f32 f16 i32 u32 bool read vec4f vec3u vec3i vec2h mat2x2f function a b".split(" ");

  test.each(names)("may be that of an override or an entry point: %s", (name) => {
    const declarations = {
      overrides: `override ${name} = 1.0; @fragment fn main() { helper(data.xy * ${name}); }`,
      entryPoints: `@fragment fn ${name}() { helper(data.xy); }`,
    };
    for (const [kind, declaration] of Object.entries(declarations)) {
      const { output, renamed } = compile(source + declaration, { to: "wgsl", minify });
      expect(check(output)).toEqual([]);
      expect(reflect(output)[kind][0].name).toBe(renamed[0]?.to ?? name);
      // Only a scalar type has no other spelling.
      if (!/^(\w32|f16|bool)$/.test(name)) expect(renamed).toEqual([]);
    }
  });
});
