import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { placeMembers } from "./place-members.ts";

test("sorts members, and pads the start", () => {
  const shader = {
    annotations: `
      OpDecorate %S Block
      OpMemberDecorate %S 0 Offset 80
      OpMemberDecorate %S 1 Offset 64`,
    declarations: `
      %S = OpTypeStruct %float %v4float
      %s = OpVariable %_ptr_PushConstant_S PushConstant`,
    body: `
      %p = OpAccessChain %_ptr_PushConstant_float %s %uint_0
      %x = OpLoad %float %p`,
  };
  expect(after(placeMembers, shader)).toMatchInlineSnapshot(`
    "
    struct S {
      @size(64) padding: u32,
      member1: vec4f,
      member0: f32,
    }

    var<immediate> s: S;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      _ = s.member0;
    }
    "
  `);
});
