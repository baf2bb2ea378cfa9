import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../../test/support/listing.ts";
import { expandBuiltins } from "./expand-builtins.ts";

test("spells out what SPIR-V lacks", () => {
  const source = `var<workgroup> w: u32;
    fn f(x: i32, v: vec2u) { _ = x % 3; _ = countLeadingZeros(x); _ = dot(v, v); _ = unpack4xI8(v.x); _ = workgroupUniformLoad(&w); }`;
  expect(after(expandBuiltins, source)).toMatchInlineSnapshot(`
    "
    var<workgroup> w: u32;

    fn f(x: i32, v: vec2u) {
      _ = x - x / 3 * 3;
      _ = i32(31u - firstLeadingBit(u32(x)));
      let t = v * v;
      _ = t.x + t.y;
      _ = vec4i(vec4u(v.x) << vec4u(24u, 16u, 8u, 0u)) >> vec4u(24u);
      workgroupBarrier();
      let t_1 = w;
      workgroupBarrier();
      _ = t_1;
    }
    "
  `);
});

test("leaves what SPIR-V has alone", () => {
  expect(leavesAlone(expandBuiltins, "fn f(x: u32, v: vec2f) { _ = x % 3; _ = dot(v, v); }")).toBe(true);
});
