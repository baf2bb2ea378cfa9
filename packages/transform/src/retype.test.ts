import { definePass, f16, f32, relaxedPrecision, TreeModuleBuilder } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { leavesAlone, after as listing, treeOf } from "../../../test/support/listing.ts";
import { retype } from "./retype.ts";

test("keeps a variable relaxed, and shares the functions that do not use it", () => {
  const module = new TreeModuleBuilder();
  module.global("g", f32, { space: "private", relaxed: true });
  module.function("f", {}, () => {});
  const before = module.finish();
  const after = retype(before, (type) => (type === f32 ? f16 : undefined));
  expect(after.globals[0].symbol).toMatchObject({ type: { element: f16 } });
  expect(relaxedPrecision.get(after.globals[0].symbol)).toBe(true);
  expect(after.functions[0]).toBe(before.functions[0]);
});

const halving = (options) =>
  definePass({
    name: "halve",
    introduces: ["early-failure", "local-declaration"],
    run: (tree) => retype(tree, (type) => (type === f32 ? f16 : undefined), {}, options),
  });

test("reaches structures, arrays, constants, constructors, conversions, locals and results", () => {
  const source = `
    struct Inner { weights: array<f32, 2> }
    struct Outer { inner: Inner, count: u32 }
    const TABLE = array(0.1f, 1e30f);
    var<private> start = Outer(Inner(TABLE), 1);
    fn weigh(p: ptr<function, Outer>) -> vec2f { return vec2(p.inner.weights[p.count], f32(p.count)).yx * 0.1; }
    fn f() -> f32 { var copy = start; return modf(weigh(&copy)).fract.x; }`;
  expect(listing(halving(), source)).toMatchInlineSnapshot(`
    "
    enable f16;

    const TABLE = array<f16, 2>(0.0999755859375h, 65504.0h);

    struct Inner {
      weights: array<f16, 2>,
    }

    struct Outer {
      inner: Inner,
      count: u32,
    }

    var<private> start: Outer = Outer(Inner(array<f16, 2>(0.0999755859375h, 65504.0h)), 1u);

    fn weigh(p: ptr<function, Outer>) -> vec2h {
      return vec2h((*p).inner.weights[(*p).count], f16((*p).count)).yx * 0.0999755859375h;
    }

    fn f() -> f16 {
      var copy = start;
      return modf(weigh(&copy)).fract.x;
    }
    "
  `);
});

test("converts around overrides, built-in values and operations that have no new form", () => {
  const source = `
    override gain: f32 = 0.1;
    @fragment fn main(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
      return dpdx(at.x * gain) + bitcast<f32>(pack2x16float(at.xy));
    }`;
  expect(listing(halving(), source)).toMatchInlineSnapshot(`
    "
    enable f16;

    override gain: f32 = 0.1;

    @fragment
    fn main(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
      return f32(f16(dpdx(f32(vec4h(at).x * f16(gain)))) + f16(bitcast<f32>(pack2x16float(vec2f(vec4h(at).xy)))));
    }
    "
  `);
});

test("with keepInterface, converts what passes through buffers and entry points", () => {
  const source = `
    struct Ray { along: vec2f, steps: array<f32, 20> }
    @group(0) @binding(0) var<storage, read_write> rays: array<Ray>;
    @fragment fn main(@location(0) x: f32) -> @location(0) f32 {
      let ray = rays[0];
      rays[1].along = ray.along * x;
      return ray.steps[3];
    }`;
  expect(listing(halving({ keepInterface: true }), source)).toMatchInlineSnapshot(`
    "
    enable f16;

    struct Ray {
      along: vec2f,
      steps: array<f32, 20>,
    }

    struct Ray_1 {
      along: vec2h,
      steps: array<f16, 20>,
    }

    @group(0) @binding(0) var<storage, read_write> rays: array<Ray>;

    @fragment
    fn main(@location(0) x: f32) -> @location(0) f32 {
      let t = rays[0];
      var copy = array<f16, 20>();
      var i = 0u;
      for (; i < 20u; i++) {
        copy[i] = f16(t.steps[i]);
      }
      let ray = Ray_1(vec2h(t.along), copy);
      rays[1].along = vec2f(ray.along * f16(x));
      return f32(ray.steps[3]);
    }
    "
  `);
});

test("gives back a module that has none of the types", () => {
  expect(
    leavesAlone(halving(), "struct S { n: u32 } const ONE = S(1); fn f(s: S) -> u32 { return s.n + ONE.n; }"),
  ).toBe(true);
});

test("refuses a misspelt option, and a change that gives no type", () => {
  const tree = treeOf("fn f(x: f32) {}");
  expect(() => retype(tree, () => undefined, {}, { keepInterfaces: true })).toThrow("did you mean 'keepInterface'?");
  expect(() => retype(tree, () => "f16")).toThrow("retype needs a type, or undefined, in place of f32");
});
