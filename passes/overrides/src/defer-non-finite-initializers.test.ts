import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { deferNonFiniteInitializers } from "./defer-non-finite-initializers.ts";

test("stores an infinity on entry", () => {
  const shader = {
    declarations: `
      %infinity = OpConstant %float 0x1p+128
      %nearest = OpVariable %_ptr_Private_float Private %infinity`,
    body: `
      %x = OpLoad %float %nearest`,
  };
  expect(after(deferNonFiniteInitializers, shader)).toMatchInlineSnapshot(`
    "
    var<private> nearest: f32;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      nearest = bitcast<f32>(2139095040u);
      _ = nearest;
    }
    "
  `);
});
