import { expect, test } from "vitest";
import { ssaAfter } from "../../../test/support/optimizer-passes.ts";
import { removeDeadCode } from "./remove-dead-code.ts";
import { simplifyComposites } from "./simplify-composites.ts";

test("cancels constructors against accesses", () => {
  const source = `
    struct Pair { a: f32, b: f32 }
    fn g(x: f32, y: vec2f, z: vec4f, p: Pair) { discard; }
    fn f(v: vec4f, s: f32, p: Pair) {
      g(Pair(s, 1).a, vec3f(v.x, v.y, v.z).zy, vec4f(v.x, v.y, v.z, s), Pair(p.a, p.b));
    }`;
  expect(ssaAfter([simplifyComposites, removeDeadCode], source)).toMatchInlineSnapshot(`
    "
    struct Pair {
      a: f32,
      b: f32,
    }

    fn g(x: f32, y: vec2f, z: vec4f, p: Pair) {
    block0:
      discard
      return
    }

    fn f(v: vec4f, s: f32, p: Pair) {
    block0:
      let v_1 = v.zy
      let v_2 = v.xyz
      let v_3 = vec4f(v_2, s)
      g(s, v_1, v_3, p)
      return
    }
    "
  `);
});
