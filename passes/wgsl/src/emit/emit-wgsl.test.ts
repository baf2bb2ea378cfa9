import { edit, f32, TreeModuleBuilder } from "@nanoshade/ir";
import { pipeline } from "@nanoshade/pipeline";
import { renamings } from "@nanoshade/text";
import { expect, test } from "vitest";
import { after, reprinted, treeOf } from "../../../../test/support/listing.ts";
import { emitWgsl } from "./emit-wgsl.ts";

test("stops indenting at 64 levels", () => {
  const { output } = pipeline(emitWgsl).run(treeOf(`fn f(c: bool) { ${"if c { ".repeat(100)}${"}".repeat(100)} }`));
  const indents = output.match(/^ *(?=if c)/gm).map((blanks) => blanks.length);
  expect(indents).toEqual(Array.from({ length: 100 }, (_, depth) => 2 * Math.min(depth + 1, 64)));
});

test("keeps names, constants, layout and the shape of statements", () => {
  const source = `enable f16; diagnostic(off, derivative_uniformity);
    const STEPS = 4; struct Wave { @size(16) phase: f16, @align(32) gain: f32 }
    @group(0) @binding(1) var<uniform> wave: Wave;
    @fragment fn main(@location(0) @interpolate(linear, sample) x: f32) -> @location(0) vec4f {
      var length = 0.1; let p = &length;
      for (var i = 0; i < STEPS; i++) { if i == 0 { *p += wave.gain; } else if x > STEPS { break; } else { continue; } }
      @diagnostic(warning, derivative_uniformity) while length > 1 { length = length / 2; }
      return vec4(length, select(STEPS, 0.0, x > 0), vec2());
    }`;
  expect(after(emitWgsl, source)).toMatchInlineSnapshot(`
    "
    enable f16;
    diagnostic(off, derivative_uniformity);

    const STEPS = 4;

    struct Wave {
      @size(16) phase: f16,
      @align(32) gain: f32,
    }

    @group(0) @binding(1) var<uniform> wave: Wave;

    @fragment
    fn main(@location(0) @interpolate(linear, sample) x: f32) -> @location(0) vec4f {
      var length = 0.1;
      let p = &length;
      for (var i = 0; i < STEPS; i++) {
        if i == 0 {
          *p += wave.gain;
        } else if x > STEPS {
          break;
        } else {
          continue;
        }
      }
      @diagnostic(warning, derivative_uniformity) {
        while length > 1.0 {
          length /= 2.0;
        }
      }
      return vec4f(length, select(f32(STEPS), 0.0, x > 0.0), vec2f());
    }
    "
  `);
});

test.each([
  ["(a * b) + (c)", "a * b + c"],
  ["(a + b) * c", "(a + b) * c"],
  ["a - (b - c)", "a - (b - c)"],
  ["(a - b) - c", "a - b - c"],
  ["(a & b) & (c | a)", "a & b & (c | a)"],
  ["(a + b) << 1u", "(a + b) << 1u"],
  ["-(-a) - (-1)", "-(-a) - -1"],
  ["((a < b) && (b < c)) || (a == c)", "(a < b && b < c) || a == c"],
  ["vec2((a < b), (c > a))", "vec2<bool>((a < b), c > a)"],
  ["a < (b >> 1u)", "a < (b >> 1u)"],
  ["(-vec2(a)).x", "(-vec2i(a)).x"],
  ["a + i32(-2147483648)", "a + -2147483648"],
])("prints %s as %s", (written, printed) => {
  expect(reprinted(`fn f(a: i32, b: i32, c: i32) { let x = ${written}; }`)).toContain(`let x = ${printed};`);
});

test.each([
  ["0.1f", "0.1f"],
  ["0x1.fffffep127f", "3.4028234663852886e+38f"],
  ["-0.0f", "-0.0f"],
  ["65504h", "65504.0h"],
  ["0.1h", "0.0999755859375h"],
  ["-9223372036854775807 - 1", "(-9223372036854775807 - 1)"],
  ["array<array<u32, 60000>, 10000>()", "array<array<u32, 60000>, 10000>()"],
  ["frexp(12.0f)", "frexp(12.0f)"],
  ["mat2x2(1, 2, 3, 3)", "mat2x2(vec2(1.0, 2.0), vec2(3.0))"],
])("prints the constant %s as %s", (written, printed) => {
  expect(reprinted(`enable f16; const x = ${written};`)).toContain(`const x = ${printed};`);
});

test("renames a declaration only when it would hide something that is used", () => {
  const source = "override i32 = 1; fn vec2f() {} fn f(x: vec2<f32>) { let x2 = x; { let x = 1; } }";
  expect(reprinted(source)).toMatchInlineSnapshot(`
    "
    override i32_1: i32 = 1;

    fn vec2f() {
    }

    fn f(x: vec2<f32>) {
      let x2 = x;
      {
        let x = 1;
      }
    }
    "
  `);
});

test("makes illegal names legal, and reports those that the host uses", () => {
  const tree = edit(treeOf("@fragment fn main() {}"), (draft) => {
    draft.functions[0].name = "x() {} fn y";
  });
  const { output, recorded } = pipeline(emitWgsl).run(tree);
  expect(output).toBe("@fragment\nfn x_fn_y() {\n}\n");
  expect(recorded(renamings)).toEqual([{ kind: "entry-point", from: "x() {} fn y", to: "x_fn_y" }]);
});

test("keeps an empty list of parameters on one line, however long the heading", () => {
  const source = `fn ${"a".repeat(120)}() {\n}\n`;
  expect(pipeline(emitWgsl).run(treeOf(source)).output).toBe(source);
});

test("makes the names of members legal", () => {
  const module = new TreeModuleBuilder();
  module.global("u", module.struct("S", { filter: f32, filter_: f32, "a.b": f32 }), { space: "private" });
  const { output } = pipeline(emitWgsl).run(module.finish());
  expect(output.match(/\w+(?=: f32)/g)).toEqual(["filter_", "filter__1", "a_b"]);
});
